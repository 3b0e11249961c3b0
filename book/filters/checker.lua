-- Runs the real checker, so that the book quotes what it says today.
local files = require "files"

local checker = {}
local program = os.getenv("BOOK_CHECKER")

-- The standard output of `pitchcheck ARGUMENTS`, which must end with `expected_status`.
-- `variables`, if given, are settings for its environment.
function checker.output(arguments, expected_status, variables)
    files.depend_on(program)
    local command = ("NO_COLOR=1 %s '%s' %s </dev/null"):format(variables or "", program, arguments)
    local pipe = assert(io.popen(command))
    local output = pipe:read("a")
    local _, how, status = pipe:close()
    if how ~= "exit" or status ~= expected_status or output == "" then
        local message = "`%s %s` should print something and exit with %d; got %d bytes and %s %d"
        error(message:format(program, arguments, expected_status, #output, how, status), 0)
    end
    return output
end

return checker
