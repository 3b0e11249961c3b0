-- Files, by their path from the project's root. Every read is remembered, so that make
-- learns exactly what a page was made from.
local files = {}
local dependencies, picture_dependencies = pandoc.List(), pandoc.List()

function files.depend_on(path)
    if not dependencies:includes(path) then dependencies:insert(path) end
end

-- Runs `action`, whose files go into a picture and never into the page's text. Only these may be
-- solutions.
function files.for_a_picture(action)
    local for_text = dependencies
    dependencies = picture_dependencies
    local ok, problem = pcall(action)
    dependencies = for_text
    if not ok then error(problem, 0) end
end

-- The empty rules let make go on, and the page say what is wrong, once a file is deleted.
local function rule(target, paths, comment)
    if #paths == 0 then return "" end
    local names = table.concat(
        paths:map(function(path) return (path:gsub("[ #:]", "\\%0"):gsub("%$", "$$")) end),
        " "
    )
    return ("%s: %s%s\n%s:%s\n"):format(target, names, comment, names, comment)
end

function files.make_rule(target)
    return rule(target, dependencies, "") .. rule(target, picture_dependencies, " # for a picture")
end

function files.exists(path)
    local file = io.open(path)
    return file ~= nil and file:close()
end

function files.read(path)
    files.depend_on(path)
    local file = io.open(path, "rb")
    local text = file and file:read("a")
    if file then file:close() end
    if not text then error("cannot read " .. path, 0) end
    if not utf8.len(text) then error(path .. " is not UTF-8", 0) end
    return (text:gsub("^\u{FEFF}", ""):gsub("\r\n", "\n"))
end

function files.write(path, text)
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
end

function files.lines(text)
    local lines = pandoc.List()
    for line in text:gsub("[^\n]$", "%0\n"):gmatch("([^\n]*)\n") do
        lines:insert(line)
    end
    return lines
end

function files.fields(line)
    local fields = pandoc.List()
    for field in (line .. "\t"):gmatch("([^\t]*)\t") do
        fields:insert(field)
    end
    return fields
end

-- Where `relative` leads from the file `origin`, or nil if that is outside the project.
function files.resolve(origin, relative)
    if relative:find("^/") then return nil end
    local steps = {}
    for step in (origin:gsub("[^/]*$", "") .. relative):gmatch("[^/]+") do
        if step == ".." then
            if not table.remove(steps) then return nil end
        elseif step ~= "." then
            table.insert(steps, step)
        end
    end
    return #steps > 0 and table.concat(steps, "/") or "."
end

return files
