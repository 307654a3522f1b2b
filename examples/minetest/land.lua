-- Builds the villages out of Minetest Game's nodes. Each has a granary, four huts, four fields, twelve guard posts,
-- boulders and trees to hide behind, a raiders' camp in its outer corner, and a road for newcomers in the opposite one.

local world = ...

local SIDE = 64 -- Each village has a square of land of this side.
local SIDES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local CORNERS = { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }
local POSTS = { { 11, 11 }, { 4, 11 }, { 11, 4 } } -- In each quarter of a village.

local area, nodes -- The land while it is being built.

-- A height of -1 is the ground.
local function fill(name, x1, z1, x2, z2, bottom, top)
    local content = minetest.get_content_id(name)
    for index in area:iter(x1, world.FLOOR + bottom, z1, x2, world.FLOOR + (top or bottom), z2) do
        nodes[index] = content
    end
end

local function fill_square(name, x, z, radius, bottom, top)
    fill(name, x - radius, z - radius, x + radius, z + radius, bottom, top)
end

local function add_place(kind, x, z, ground)
    fill_square(ground, x, z, 0, -1)
    return world.add({ kind = kind, x = x, z = z, wheat = 0 })
end

local function build_hut(x, z, door_x)
    fill_square("default:wood", x, z, 2, -1, 2)
    fill_square("air", x, z, 1, 0, 2)
    fill_square("air", door_x, z, 0, 0, 1)
    fill_square("farming:straw", x, z, 2, 3)
    fill_square("farming:straw", x, z, 1, 4)
    return add_place("hut", x, z, "default:wood")
end

local function plant_field(x, z)
    fill_square("default:dry_dirt", x, z, 3, -1)
    local crops = {}
    for dx = -2, 2, 2 do
        for dz = -2, 2, 2 do
            local crop = add_place("crop", x + dx, z + dz, "default:dry_dirt")
            crop.wheat = 1
            fill_square("reckon_village:wheat", crop.x, crop.z, 0, 0)
            table.insert(crops, crop)
            table.insert(world.crops, crop)
        end
    end
    return crops
end

-- On a grid, so that nothing is shut in. The fields, the huts and the camp stay clear.
local function scatter_cover(x, z, camp, random)
    for dx = -28, 28, 7 do
        for dz = -28, 28, 7 do
            local at = { x = x + dx + random:next(-1, 0), z = z + dz + random:next(-1, 0) }
            local is_free = math.max(math.abs(dx), math.abs(dz)) > 21 or math.min(math.abs(dx), math.abs(dz)) > 7
            if is_free and world.distance(at, camp) > 6 then
                if random:next(1, 5) > 1 then
                    fill("default:mossycobble", at.x, at.z, at.x + 1, at.z + 1, 0, 1)
                else
                    fill_square("default:leaves", at.x, at.z, 1, 3, 5)
                    fill_square("default:tree", at.x, at.z, 0, 0, 4)
                end
            end
        end
    end
end

local function build_village(x, z, camp_corner, random)
    local village = { huts = {}, fields = {}, posts = {} }
    fill_square("default:gravel", x, z, 3, -1)
    fill_square("farming:straw", x, z, 1, -1)
    village.granary = add_place("granary", x, z, "farming:straw")
    for index, corner in ipairs(CORNERS) do
        village.huts[index] = build_hut(x + 7 * corner[1], z + 7 * corner[2], x + 5 * corner[1])
        village.fields[index] = plant_field(x + 17 * SIDES[index][1], z + 17 * SIDES[index][2])
        for _, post in ipairs(POSTS) do
            local post_x, post_z = x + post[1] * corner[1], z + post[2] * corner[2]
            table.insert(village.posts, add_place("post", post_x, post_z, "default:cobble"))
        end
    end
    local camp_x, camp_z = x + 27 * camp_corner[1], z + 27 * camp_corner[2]
    fill_square("default:dry_dirt", camp_x, camp_z, 2, -1)
    village.camp = add_place("camp", camp_x, camp_z, "default:coalblock")
    village.hoard = add_place("hoard", camp_x + 2, camp_z, "farming:straw")
    village.road = { x = x - 24 * camp_corner[1], z = z - 24 * camp_corner[2] }
    scatter_cover(x, z, village.camp, random)
    return village
end

-- Has the engine make the land and keep it loaded, builds on it in two columns, and calls `done` with the villages.
return function(count, random, done)
    local near = { x = 0, y = 0, z = 0 }
    local far = { x = math.min(count, 2) * SIDE - 1, y = 15, z = math.ceil(count / 2) * SIDE - 1 }
    minetest.emerge_area(near, far, function(block, _, remaining)
        assert(minetest.forceload_block(vector.multiply(block, 16), true), "max_forceloaded_blocks is too low")
        if remaining > 0 then
            return
        end
        local map = minetest.get_voxel_manip(near, far)
        area, nodes = VoxelArea:new({ MinEdge = near, MaxEdge = far }), map:get_data()
        fill("default:dirt_with_grass", 0, 0, far.x, far.z, -1)
        local villages = {}
        for index = 0, count - 1 do
            local x, z = (index % 2 + 0.5) * SIDE, (math.floor(index / 2) + 0.5) * SIDE
            table.insert(villages, build_village(x, z, CORNERS[index % 4 + 1], random))
        end
        map:set_data(nodes)
        map:write_to_map()
        area, nodes = nil, nil
        done(villages)
    end)
end
