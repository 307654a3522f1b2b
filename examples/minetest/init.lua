-- Loads Reckon, and runs the game from the engine's steps. examples/minetest/play writes the settings.

local insecure = assert(minetest.request_insecure_environment(), "add reckon_village to secure.trusted_mods")

-- These name a library to load and a file to write. No other mod can change a setting that begins with "secure.".
local function setting(name)
    local value = minetest.settings:get("secure.reckon_village." .. name)
    return value ~= "" and value or nil
end

local function load_part(name, ...)
    return assert(loadfile(minetest.get_modpath("reckon_village") .. "/" .. name .. ".lua"))(...)
end

local reckon = assert(insecure.loadfile(setting("binding") .. "/reckon/sandboxed.lua"))(insecure)
local definition = assert(reckon.load(setting("definition")))
local game = load_part("game", load_part, reckon, definition, tonumber(setting("seed")))
local progress = load_part("progress", game, insecure.io)

local recording, link_port = setting("record"), tonumber(setting("listen"))
local last_tick = (tonumber(setting("seconds")) or math.huge) * 1000
if recording then
    assert(definition:record(recording))
end
if link_port then
    link_port = assert(definition:open_link({ port = link_port, allow_edits = true }))
end

local function tick()
    game.tick()
    if game.now % 60000 == 0 or game.now == last_tick then
        progress.report()
    end
end

-- With a link the game keeps to the clock. Without one it runs as many ticks as fit in each step of the engine.
local owed = 0
local function step(seconds)
    if link_port then
        owed = math.min(owed + seconds * 1000, 1000)
        while owed >= game.TICK and game.now < last_tick do
            owed = owed - game.TICK
            tick()
        end
        definition:update_link(game.now)
    else
        local deadline = minetest.get_us_time() + 500000
        while minetest.get_us_time() < deadline and game.now < last_tick do
            tick()
        end
    end
    game.show()
    if game.now >= last_tick then
        minetest.request_shutdown("The game is over.")
    end
end

local first_village
minetest.after(0, game.begin, tonumber(setting("villages")), function(villages)
    first_village = villages[1]
    minetest.register_globalstep(step)
    if link_port then
        progress.say(("The link listens on 127.0.0.1:%d, and players can join on port %s."):format(
            link_port, minetest.settings:get("port")))
    end
    progress.begin()
end)

-- A player arrives in the air, looking at the first village's granary.
minetest.register_on_joinplayer(function(player)
    local granary = first_village and first_village.granary or { x = 0, z = 0 }
    player:set_physics_override({ gravity = 0 })
    player:set_pos({ x = granary.x, y = 13, z = granary.z - 11 })
    player:set_look_horizontal(0)
    player:set_look_vertical(0.6)
    player:hud_set_flags({ hotbar = false, wielditem = false, crosshair = false })
end)

minetest.register_on_shutdown(function()
    if recording and game.now > 0 then
        assert(definition:stop_recording())
        progress.say("Recorded " .. recording)
    end
    definition:close()
end)
