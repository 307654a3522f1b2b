local support = {}

---Without its types, so that a test can make mistakes.
---@type any
support.reckon = require("reckon")

---@param value any
---@return string
local function show(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value)
            or type(value) == "number" and ("%.17g"):format(value)
            or tostring(value)
    elseif getmetatable(value) then
        return tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = show(key) .. " = " .. show(item)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ", ") .. "}"
end
jit.off(show) -- See reckon/tables.lua.

---Compares plain tables by their content.
---@param actual any
---@param expected any
function support.equal(actual, expected)
    if show(actual) ~= show(expected) then
        error(("expected %s\n     got %s"):format(show(expected), show(actual)), 2)
    end
end

---@param text any
---@param part string
function support.contains(text, part)
    if not tostring(text):find(part, 1, true) then
        error(("expected %q in %q"):format(part, tostring(text)), 2)
    end
end

---The call must raise an error that has `part` and points at a line of a test.
---@param part string
---@param call function
function support.raises(part, call)
    local succeeded, fault = pcall(call)
    if succeeded or not fault:find(part, 1, true) or not fault:find("^tests/[%w_]+_test%.lua:%d+: ") then
        error(("expected an error with %q at the test's line, got %s"):format(part, tostring(fault)), 2)
    end
end

---The results of a call must be nil and a message that has `part`.
---@param part string
---@param result any
---@param message any
function support.fails(part, result, message)
    support.equal(result, nil)
    support.contains(message, part)
end

---One field of each event.
---@param list table[]
---@param field string
---@return any[]
function support.each(list, field)
    local values = {}
    for i, event in ipairs(list) do
        values[i] = event[field]
    end
    return values
end

---What one of a batch's loops gives, sorted by row.
---@param ... any
---@return table[]
function support.by_row(...)
    local list, position_of = {}, {}
    for position, event in ... do
        list[position], position_of[event] = event, position
    end
    table.sort(list, function(a, b)
        return a.row < b.row or a.row == b.row and position_of[a] < position_of[b]
    end)
    return list
end

---@param file string
---@return string
function support.read(file)
    local stream = assert(io.open(file, "rb"))
    local text = stream:read("*a")
    stream:close()
    return text
end

---A line for the shell that runs a program.
---@param ... string|integer
---@return string
function support.command_line(...)
    local words = {}
    for i, word in ipairs({ ... }) do
        words[i] = "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
    end
    return table.concat(words, " ")
end

---Runs a program, and returns all that it printed.
---@param ... string|integer
---@return string
function support.run(...)
    local pipe = assert(io.popen(support.command_line(...) .. " 2>&1"))
    local text = pipe:read("*a")
    pipe:close()
    return text
end

support.command = os.getenv("RECKON_COMMAND") or "reckon"

---A definition's text with one part replaced.
---@param file string
---@param old string
---@param new string
---@return string
function support.edited(file, old, new)
    local text = support.read(file)
    local first, last = text:find(old, 1, true)
    assert(first, old)
    return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

return support
