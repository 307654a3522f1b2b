-- What a player sees: an entity for each creature, in Minetest Game's own model. Nothing here affects the game.

local world = ...

local bodies = {}

local COLORS = { villager = "#f0d060", guard = "#3060ff", archer = "#40d0ff", raider = "#ff2020", slinger = "#ff60c0" }
local TAG_DISTANCE = 10
local POSES = player_api.registered_models["character.b3d"].animations

minetest.register_entity("reckon_village:body", {
    initial_properties = {
        visual = "mesh",
        mesh = "character.b3d",
        selectionbox = { -0.3, 0, -0.3, 0.3, 2, 0.3 }, -- The name tag is above it.
        physical = false,
        pointable = false,
        static_save = false,
    },
})

local function pose_of(creature, now)
    if creature.walked_at == now then
        return creature.worked_at == now and "walk_mine" or "walk"
    end
    return creature.worked_at == now and "mine" or creature.rested_at == now and "sit" or "stand"
end

-- Near a player, it says who the creature is and what it is doing.
local function tag_of(creature, players)
    for _, player in ipairs(players) do
        if world.distance(creature, player:get_pos()) < TAG_DISTANCE then
            local words = { creature.name }
            for _, action in ipairs(creature.actions) do
                table.insert(words, action.behavior)
            end
            return table.concat(words, " ")
        end
    end
    return ""
end

-- Each stands a little off its position, so that a crowd on one path is seen as a crowd.
function bodies.show(creature, now, players)
    local dx, dz = math.cos(creature.id) * 0.3, math.sin(creature.id) * 0.3
    local position = { x = creature.x + dx, y = world.FLOOR - 0.5, z = creature.z + dz }
    local body = creature.body
    if not body then
        body = { object = minetest.add_entity(position, "reckon_village:body") }
        body.object:set_properties({ textures = { "character.png^[colorize:" .. COLORS[creature.kind] .. ":150" } })
        creature.body = body
    end
    body.object:move_to(position, true)
    if creature.facing then
        body.object:set_yaw(math.atan2(creature.x - creature.facing.x, creature.facing.z - creature.z))
    end
    local pose = pose_of(creature, now)
    if pose ~= body.pose then
        body.pose = pose
        body.object:set_animation(POSES[pose], 30)
    end
    local tag = tag_of(creature, players)
    if tag ~= body.tag then
        body.tag = tag
        body.object:set_nametag_attributes({ text = tag, color = "white", bgcolor = "#00000070" })
    end
end

function bodies.remove(creature)
    if creature.body then
        creature.body.object:remove()
    end
end

-- A stone flies from one to the other.
function bodies.show_hit(attacker, victim)
    minetest.add_particle({
        pos = { x = attacker.x, y = world.FLOOR + 1, z = attacker.z },
        velocity = { x = (victim.x - attacker.x) * 4, y = 0, z = (victim.z - attacker.z) * 4 },
        expirationtime = 0.25,
        size = 3,
        texture = "default_flint.png",
    })
end

return bodies
