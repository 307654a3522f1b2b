-- Checks of what a caller passes, and errors that point at the caller's line.

local jit = require("jit")

local arguments = {}

local prefix = debug.getinfo(1, "S").source:match("^(.*)[/\\]") or "reckon"

---@param frame debuginfo?
---@return boolean
local function is_own(frame)
    if not frame then
        return false
    end
    local rest = frame.source:sub(1, #prefix) == prefix and frame.source:sub(#prefix + 1) or ""
    return frame.what == "C" or rest == ".lua" or rest:find("^[/\\]") ~= nil
end

---Raises an error at the first line of the call stack that is not Reckon's.
---@param format string
---@param ... any
---@return any # It never returns.
function arguments.fail(format, ...)
    local level = 1
    while is_own(debug.getinfo(level, "S")) do
        level = level + 1
    end
    error(format:format(...), level)
end

---@param what string
---@param expected string
---@param value any
---@return any # It never returns.
function arguments.mismatch(what, expected, value)
    local kind = type(value)
    local given = kind == "string" and '"' .. value .. '"'
        or (kind == "table" or kind == "function") and "a " .. kind
        or tostring(value)
    return arguments.fail("%s must be %s, not %s", what, expected, given)
end

---@param kind type
---@param expected string
---@return fun(value: any, what: string): any
local function of_type(kind, expected)
    return function(value, what)
        if type(value) ~= kind then
            arguments.mismatch(what, expected, value)
        end
        return value
    end
end

arguments.number = of_type("number", "a number")
arguments.boolean = of_type("boolean", "true or false")
arguments.bytes = of_type("string", "a string")
arguments.table = of_type("table", "a table")

---A string that C reads up to its first zero byte.
---@param value any
---@param what string
---@return string
function arguments.text(value, what)
    if arguments.bytes(value, what):find("\0", 1, true) then
        arguments.fail("%s must not have a zero byte", what)
    end
    return value
end

---@param value any
---@param what string
---@return string?
function arguments.optional_text(value, what)
    return value ~= nil and arguments.text(value, what) or nil
end

---@param value any
---@param what string
---@return integer
function arguments.count(value, what)
    if type(value) ~= "number" or not (value >= 0 and value < 2 ^ 32 and value == math.floor(value)) then
        arguments.mismatch(what, "a whole number from 0 to 2^32 - 1", value)
    end
    return value
end

---Whole milliseconds, rounded down.
---@param value any
---@param what? string
---@return integer
function arguments.time(value, what)
    if type(value) ~= "number" or not (value >= -2 ^ 53 and value <= 2 ^ 53) then
        arguments.mismatch(what or "the time", "a number of milliseconds between -2^53 and 2^53", value)
    end
    return math.floor(value)
end

---Makes a check of a table whose keys are among these, so that a misspelled one is not ignored.
---@param ... string
---@return fun(value: any, what: string): table
function arguments.fields(...)
    local listed = table.concat({ ... }, ", ")
    local is_known = {}
    for _, key in ipairs({ ... }) do
        is_known[key] = true
    end
    local function check(value, what)
        for key in pairs(arguments.table(value, what)) do
            if not is_known[key] then
                arguments.fail('unknown key "%s" in %s; the keys are %s', tostring(key), what, listed)
            end
        end
        return value
    end
    jit.off(check) -- See tables.lua.
    return check
end

return arguments
