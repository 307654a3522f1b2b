-- Loops over a table's keys. Each function that has one must be passed to `jit.off`: before April 2022, LuaJIT compiled
-- `pairs` and `next` to code that can crash on x86-64 (its issue 829), and Debian 12 has such a version.

local jit = require("jit")

local tables = {}

---@param map table
---@return any[]
function tables.keys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    return keys
end

---Whether it is a table that has items from 1 on, or is empty.
---@param value any
---@return boolean
function tables.is_list(value)
    return type(value) == "table" and (#value > 0 or next(value) == nil)
end

jit.off(tables.keys)
jit.off(tables.is_list)

return tables
