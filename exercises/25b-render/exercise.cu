// Draws the scan as a solid head. The whole program is yours to write, `main` included:
// lessons/25b-render.md says what it must do.
