-- What a player sees: an entity for each creature, in Minetest Game's own model. Nothing here affects the game.

local world = ...

local bodies = {}

local COLORS = { villager = "#f0d060", guard = "#3060ff", archer = "#40d0ff", raider = "#ff2020", slinger = "#ff60c0" }
local POSES = player_api.registered_models["character.b3d"].animations

minetest.register_entity("reckon_village:body", {
    initial_properties = {
        visual = "mesh",
        mesh = "character.b3d",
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

-- Its name tag says what it is doing.
function bodies.show(creature, now)
    local position = { x = creature.x, y = world.FLOOR - 0.5, z = creature.z }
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
    local doing = {}
    for index, action in ipairs(creature.actions) do
        doing[index] = action.behavior
    end
    local tag = creature.armed and creature.name .. "\n" .. table.concat(doing, ", ") or table.concat(doing, ", ")
    if tag ~= body.tag then
        body.tag = tag
        body.object:set_nametag_attributes({ text = tag, color = COLORS[creature.kind], bgcolor = "#00000090" })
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
