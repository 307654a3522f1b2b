-- The shared library, its statuses and its handles.

local arguments = require("reckon.arguments")
local declarations = require("reckon.declarations")
local ffi = require("ffi")

local library = {}

---RECKON_LIBRARY, then the one beside this file, then the system's.
---@return any
local function open()
    local named = os.getenv("RECKON_LIBRARY")
    local file = ({ Windows = "reckon.dll", OSX = "libreckon.dylib" })[ffi.os] or "libreckon.so"
    local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
    local faults = {}
    for _, path in ipairs(named and named ~= "" and { named } or { folder .. file, file }) do
        local opened, result = pcall(ffi.load, path)
        if opened then
            return result
        end
        faults[#faults + 1] = tostring(result)
    end
    error(("cannot load Reckon's library. Put it in %s, or its path in RECKON_LIBRARY:\n\t%s")
        :format(folder, table.concat(faults, "\n\t")), 0)
end

-- Declarations last as long as the Lua state, in which another mod may have loaded Reckon.
if not pcall(ffi.typeof, "reckon_handle") then
    ffi.cdef(declarations)
end

local C = open()
library.C = C

if C.reckon_abi_version() ~= C.RECKON_ABI_VERSION then
    error(("Reckon's library has version %d of the ABI, but this module needs version %d")
        :format(C.reckon_abi_version(), C.RECKON_ABI_VERSION), 0)
end

---`ffi.new`, for a result whose fields the type checker cannot know.
---@type fun(ctype: string|ffi.ctype*, ...: any): any
library.new = ffi.new

---A name or a handle, which a number holds exactly.
---@type fun(value: any): integer
library.number = tonumber

---A struct that begins with its size.
---@param ctype string
---@return any
function library.sized(ctype)
    return library.new(ctype, ffi.sizeof(ctype))
end

---What has a handle.
---@class reckon.Object
---@field definition? reckon.Definition
---@field _handle? integer None once it is closed.
---@field _owner? ffi.cdata* Destroys the handle when it is collected.

local function destroy(owner)
    C.reckon_destroy(owner[0])
end

---Why the latest call on an object failed. Taking the object, and not its handle, keeps it alive through that call.
---@param object reckon.Object
---@param status integer
---@return string
function library.message(object, status)
    local length = C.reckon_message(object._handle, nil, 0)
    if length == 0 then
        return ffi.string(C.reckon_status_text(status))
    end
    local text = library.new("char[?]", length + 1)
    C.reckon_message(object._handle, text, length + 1)
    return ffi.string(text, length)
end

---For a call that fails only by the program's own mistake.
---@param object reckon.Object
---@param status integer
function library.check(object, status)
    if status ~= C.RECKON_OK then
        arguments.fail("%s", library.message(object, status))
    end
end

---For a call that can also fail by a file, a socket or a think.
---@param object reckon.Object
---@param status integer
---@return true? succeeded
---@return string? message
function library.attempt(object, status)
    if status == C.RECKON_BAD_DATA or status == C.RECKON_SYSTEM_ERROR or status == C.RECKON_REFUSED then
        return nil, library.message(object, status)
    end
    library.check(object, status)
    return true
end

---Gives an object the handle that `create` writes.
---@param object table
---@param create fun(handle: ffi.cdata*): integer
---@return any object
function library.own(object, create)
    local owner = library.new("reckon_handle[1]")
    local status = create(owner)
    if object.definition then
        library.check(object.definition, status)
    elseif status ~= C.RECKON_OK then
        arguments.fail("%s", ffi.string(C.reckon_status_text(status)))
    end
    object._handle, object._owner = library.number(owner[0]), ffi.gc(owner, destroy)
    return object
end

---The handle of an open object of a class.
---@param object any
---@param class { _noun: string }
---@return integer
function library.handle(object, class)
    if getmetatable(object) ~= class then
        arguments.mismatch("the object", "a " .. class._noun, object)
    elseif object.definition and not object.definition._handle then
        arguments.fail("the %s's definition is closed", class._noun)
    end
    return object._handle or arguments.fail("the %s is closed", class._noun)
end

---@param object reckon.Object
function library.close(object)
    if object._handle then
        destroy(ffi.gc(object._owner, nil))
        object._handle, object._owner = nil, nil
    end
end

---Calls a function that fills an array, again with more room if it needs that.
---@param object reckon.Object
---@param ctype string
---@param fill fun(array: ffi.cdata*, capacity: integer, count: ffi.cdata*): integer
---@return any array
---@return integer count
function library.array(object, ctype, fill)
    local count = library.new("uint32_t[1]")
    local array = library.new(ctype, 64)
    local status = fill(array, 64, count)
    if status == C.RECKON_SHORT_ARRAY then
        local capacity = count[0] + 1 -- A text ends in a zero.
        array = library.new(ctype, capacity)
        status = fill(array, capacity, count)
    end
    library.check(object, status)
    return array, count[0]
end

---@param object reckon.Object
---@param fill fun(text: ffi.cdata*, capacity: integer, length: ffi.cdata*): integer
---@return string
function library.text(object, fill)
    return ffi.string(library.array(object, "uint8_t[?]", fill))
end

return library
