-- Who lives in a village, and what each one knows.

local world = ...

local people = { MAX_HEALTH = 20 }

local HOUSEHOLDS = { { "villager", 28 }, { "guard", 6 }, { "archer", 3 }, { "raider", 9 }, { "slinger", 4 } }

-- The 50 roles of a village. When a creature dies, a new one arrives to take its role.
function people.roles(village)
    local roles = {}
    for _, household in ipairs(HOUSEHOLDS) do
        local kind, count = unpack(household)
        for _ = 1, count do
            local quarter = #roles % 4 + 1
            local role = { kind = kind, side = "village", home = village.huts[quarter], store = village.granary }
            role.entrance = village.road
            if kind == "villager" then
                role.workplaces = village.fields[quarter]
            elseif kind == "guard" or kind == "archer" then
                role.workplaces = village.posts
            else
                role.side, role.home, role.store = "raiders", village.camp, village.hoard
                role.workplaces, role.entrance = { village.granary }, village.camp
            end
            table.insert(roles, role)
        end
    end
    return roles
end

function people.spawn(role, position)
    return world.add({
        role = role,
        kind = role.kind,
        side = role.side,
        armed = role.kind ~= "villager",
        x = position.x,
        z = position.z,
        health = people.MAX_HEALTH,
        carrying = false,
        actions = {}, -- One for each decision that runs.
    })
end

return people
