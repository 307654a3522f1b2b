-- The things in the world, and the two questions that the engine answers about it: a path and a line of sight.
-- The land is flat, so a position is any table with an x and a z. Times are in milliseconds.

local world = {
    FLOOR = 8, -- The y of the nodes that creatures walk through.
    things = {}, -- Every place and creature, by id.
    crops = {},
    sacks = {},
}

local REGROWTH = 20000
local SACK_LIFE = 60000

local TEXTURES = { wheat = "farming_wheat_8.png", stubble = "farming_wheat_2.png", sack = "farming_wheat.png" }
for name, texture in pairs(TEXTURES) do
    minetest.register_node("reckon_village:" .. name, {
        drawtype = "plantlike",
        tiles = { texture },
        paramtype = "light",
        sunlight_propagates = true,
        walkable = false,
    })
end

local last_id = 0

-- Gives a place or a creature a name, and an id that is never used again.
function world.add(thing)
    last_id = last_id + 1
    thing.id, thing.name = last_id, thing.kind .. last_id
    world.things[thing.id] = thing
    return thing
end

function world.remove(thing)
    world.things[thing.id] = nil
end

function world.distance(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2)
end

local function node_at(position, height)
    return { x = math.floor(position.x + 0.5), y = world.FLOOR + height, z = math.floor(position.z + 0.5) }
end

-- The nodes to walk through, from the one that `from` is in. Nil if there is no way.
function world.path(from, to)
    return minetest.find_path(node_at(from, 0), node_at(to, 0), 6, 0, 0)
end

-- At eye level, which is above the wheat.
function world.sees(from, to)
    return (minetest.line_of_sight(node_at(from, 1), node_at(to, 1)))
end

local function set_node(position, name)
    minetest.set_node(node_at(position, 0), { name = name })
end

-- Leaves a sack where a creature fell, and returns it. The wheat is lost if something lies or grows there.
function world.drop_sack(position, now)
    local node = node_at(position, 0)
    if minetest.get_node(node).name ~= "air" then
        return nil
    end
    set_node(node, "reckon_village:sack")
    local sack = world.add({ kind = "sack", x = node.x, z = node.z, wheat = 1, rots_at = now + SACK_LIFE })
    table.insert(world.sacks, sack)
    return sack
end

function world.take_wheat(place, now)
    place.wheat = place.wheat - 1
    if place.kind == "crop" then
        place.ripe_at = now + REGROWTH
        set_node(place, "reckon_village:stubble")
    end
end

-- Ripens the crops, and clears away the sacks that are empty or old. It calls `gone` with each of those.
function world.tick(now, gone)
    for _, crop in ipairs(world.crops) do
        if crop.wheat == 0 and now >= crop.ripe_at then
            crop.wheat = 1
            set_node(crop, "reckon_village:wheat")
        end
    end
    for index = #world.sacks, 1, -1 do
        local sack = world.sacks[index]
        if sack.wheat == 0 or now >= sack.rots_at then
            sack.wheat = 0
            table.remove(world.sacks, index)
            set_node(sack, "air")
            world.remove(sack)
            gone(sack)
        end
    end
end

return world
