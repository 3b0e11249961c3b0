-- The pictures that an exercise's solution shows.
local files = require "files"
local pictures = require "pictures"

return function(path, caption)
    local exercise = pictures.exercise_of(path)
    return pictures.figure(exercise:match("^%w+") .. "-goal", caption, function()
        local solution = pictures.solution_of(exercise)
        files.depend_on(solution)
        return ("run --backend cpu --file %s -- %s 2>&1"):format(solution, exercise), 0
    end)
end
