-- Reckon for LuaJIT. See docs/lua.md.

local arguments = require("reckon.arguments")
local Definition = require("reckon.definition")
local events = require("reckon.events")
local ffi = require("ffi")
local ids = require("reckon.ids")
local library = require("reckon.library")

local C = library.C

local reckon = {}

---The library's version, such as "1.2.0".
---@type string
reckon.version = ffi.string(C.reckon_version())

---@param definition reckon.Definition
---@param loaded true?
---@param message string?
---@return reckon.Definition?, string?
local function if_loaded(definition, loaded, message)
    if loaded then
        return definition
    end
    definition:close()
    return nil, message
end

---Loads a definition. The message gives the line and column of each mistake.
---@param file string
---@return reckon.Definition? definition
---@return string? message
function reckon.load(file)
    local definition = Definition._new()
    return if_loaded(definition, definition:reload(file))
end

---Loads a definition from its text, which cannot have an `include`.
---@param text string
---@param file? string The name that messages show.
---@return reckon.Definition? definition
---@return string? message
function reckon.parse(text, file)
    local definition = Definition._new()
    return if_loaded(definition, definition:reload_text(text, file))
end

---An id in the form that Reckon returns it, which serves as a table key. Text is read as decimal digits.
---@param id reckon.Id|string
---@return reckon.Id
function reckon.id(id)
    return ids.to_lua(type(id) == "string" and ids.parse(id) or ids.to_c(id, "the id"))
end

---An id's decimal digits, for a log or a database.
---@param id reckon.Id
---@return string
function reckon.id_text(id)
    return ids.text(ids.to_c(id, "the id"))
end

---The coordinates of a target in a group that has `positions`.
---@param id reckon.Id
---@return number x
---@return number y
function reckon.position_of(id)
    local position = events.position(ids.to_c(id, "the point"))
    return position.x, position.y
end

---The id of the point at these coordinates.
---@param x number
---@param y number
---@return reckon.Id
function reckon.position_id(x, y)
    return ids.to_lua(C.reckon_position_id(arguments.number(x, "x"), arguments.number(y, "y")))
end

return reckon
