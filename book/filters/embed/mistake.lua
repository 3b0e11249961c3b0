-- The pictures that the checker draws for one of an exercise's known wrong answers.
local edition = require "edition"
local files = require "files"
local pictures = require "pictures"

local status_of_a_failure = 1

-- The edits under the header "== wrong CAUSE: `description`", each with its old and new text.
local function edits_of(answers, description)
    local edits, is_inside, previous = {}, false, nil
    for _, line in ipairs(files.lines(files.read(answers))) do
        local mark, text = line:match("^([-+]) ?(.*)")
        if line:find("^== ") then
            is_inside = line:match("^== wrong [^:]*: (.*)") == description
        elseif is_inside and mark then
            if mark == "-" and previous ~= "-" then table.insert(edits, { old = "", new = "" }) end
            local edit, side = edits[#edits], mark == "-" and "old" or "new"
            edit[side] = edit[side] .. (edit[side] == "" and "" or "\n") .. text
        end
        previous = mark
    end
    if #edits == 0 then error(("%s has no wrong answer '%s'"):format(answers, description), 0) end
    return edits
end

-- White space does not count.
local function apply(edit, text)
    local pattern = edit.old:gsub("%s", ""):gsub(".", function(character)
        return character:gsub("%p", "%%%0") .. "%s*"
    end)
    local first, last = text:find(pattern:sub(1, -#"%s*" - 1))
    if not first then error(("the solution lacks '%s'"):format(edit.old), 0) end
    return text:sub(1, first - 1) .. edit.new .. text:sub(last + 1)
end

return function(path, caption, description)
    local exercise = pictures.exercise_of(path)
    local key = exercise:match("^%w+") .. "-mistake-" .. pandoc.utils.sha1(description):sub(1, 6)
    return pictures.figure(key, caption, function()
        local text = files.read(pictures.solution_of(exercise))
        for _, edit in ipairs(edits_of(path:gsub("[^/]*$", "answers.txt", 1), description)) do
            text = apply(edit, text)
        end
        -- Among the parts, which no archive holds.
        local answer = ("%s/%s.cu"):format(edition.parts, key)
        files.write(answer, text)
        local arguments = ("check %s --file %s --backend cpu --seed 1"):format(exercise, answer)
        return arguments, status_of_a_failure
    end)
end
