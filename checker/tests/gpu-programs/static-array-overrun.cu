// The host writes past the end of a static array.
static float host[10];
void fill(float *p, int n) {
    for (int i = 0; i < n; i++) p[i] = i;
}

int main() {
    fill(host, 16);
}
