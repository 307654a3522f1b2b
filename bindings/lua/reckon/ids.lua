-- 64-bit ids, which a Lua number cannot always hold.

local arguments = require("reckon.arguments")
local ffi = require("ffi")

---An integer below 2^53, or a 64-bit integer such as `0xFFFFFFFFFFFFFFFFULL`.
---@alias reckon.Id integer|ffi.cdata*

local ids = {}

---@type any, any
local uint64, int64 = ffi.typeof("uint64_t"), ffi.typeof("int64_t")

---@type any
local bytes = ffi.new("uint64_t[1]")

-- A table tells 64-bit keys apart by identity, so there is one object for each large id that is in use.
---@type table<string, ffi.cdata*>
local interned = setmetatable({}, { __mode = "v" })

---@param value any
---@return boolean
function ids.is_id(value)
    if type(value) == "number" then
        return value >= 0 and value < 2 ^ 53 and value == math.floor(value)
    end
    return ffi.istype(uint64, value) or ffi.istype(int64, value)
end

ids.expected = "a whole number from 0 to 2^53 - 1, or a 64-bit integer"

---@param value any
---@param what string
---@return reckon.Id
function ids.to_c(value, what)
    if not ids.is_id(value) then
        arguments.mismatch(what, ids.expected, value)
    end
    return value
end

---@param id reckon.Id
---@return reckon.Id
function ids.to_lua(id)
    local number = tonumber(id) --[[@as integer]]
    if number >= 0 and number < 2 ^ 53 then
        return number
    end
    bytes[0] = id
    local key = ffi.string(bytes, 8)
    local object = interned[key] or uint64(id)
    interned[key] = object
    return object
end

---Its decimal digits. `tostring` would round a number of more than 14, and add ULL to a 64-bit integer.
---@param id reckon.Id
---@return string
function ids.text(id)
    return tostring(uint64(id)):sub(1, -4)
end

---@param text string
---@return reckon.Id
function ids.parse(text)
    local digits = text:match("^0*(%d+)$")
    if not digits or #digits > 20 or #digits == 20 and digits > "18446744073709551615" then
        arguments.mismatch("an id in a string", "decimal digits, for a number below 2^64", text)
    end
    local id = uint64(0)
    for digit in digits:gmatch("%d") do
        id = id * 10 + tonumber(digit)
    end
    return id
end

return ids
