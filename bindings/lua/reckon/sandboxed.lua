-- Loads Reckon where the globals have no working `require`, as in a Minetest mod:
--
--     local reckon = assert(insecure.loadfile(folder .. "/reckon/sandboxed.lua"))(insecure)
--
-- Nothing keeps `insecure`, and no global is set.

local insecure = ...
if type(insecure) ~= "table" or not insecure.require or not insecure.loadfile then
    error("reckon needs an environment with `require` and `loadfile`. In Minetest, list the mod in "
        .. "secure.trusted_mods, and pass what minetest.request_insecure_environment() returns", 2)
end

local folder = debug.getinfo(1, "S").source:match("^@(.-)reckon[/\\]sandboxed%.lua$")
local modules = { ffi = insecure.require("ffi"), jit = insecure.require("jit") }
local globals = setmetatable({}, { __index = _G })

---@param name string
---@return any
function globals.require(name)
    if not modules[name] then
        local chunk = assert(insecure.loadfile(folder .. name:gsub("%.", "/") .. ".lua"))
        modules[name] = setfenv(chunk, globals)()
    end
    return modules[name]
end

local reckon = globals.require("reckon")
globals.require = nil -- Any code that has one of the module's functions can read its globals.
return reckon
