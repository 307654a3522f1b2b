local support = require("tests.support")

local tests = {}

function tests.it_uses_every_function_of_the_header_and_no_other_name()
    local C, used = require("reckon.library").C, { reckon_find_value = true } -- It reads all named values instead.
    for file in support.run("sh", "-c", "ls reckon.lua reckon/*.lua"):gmatch("%S+") do
        for name in support.read(file):gmatch("%f[%w_]C%.([%w_]+)") do
            used[name] = C[name] ~= nil
        end
    end
    local declared = 0
    for name in require("reckon.declarations"):gmatch("(reckon_[%w_]+)%(") do
        assert(used[name], name .. " is not used")
        declared = declared + 1
    end
    assert(declared > 50)
end

function tests.it_loads_twice_in_a_sandbox_and_leaks_nothing()
    support.equal(support.run("luajit", "-e", [[
        local insecure, folder = { require = require, loadfile = loadfile }, "."
        require, loadfile, dofile, package, io = nil
        setmetatable(_G, { __newindex = function(_, name) error("the global " .. name .. " was set") end })
        for _ = 1, 2 do
            local reckon = assert(insecure.loadfile(folder .. "/reckon/sandboxed.lua"))(insecure)
            local brain = assert(reckon.load("guard.toml")):brain(1)
            print(brain:think(0, { inputs = { health = 100 } }).started[1].behavior, next(getfenv(reckon.load)))
        end
    ]]), "patrol\tnil\npatrol\tnil\n")
    support.contains(support.run("luajit", "reckon/sandboxed.lua"), "secure.trusted_mods")
end

function tests.no_loop_over_keys_is_compiled()
    local function compiles_next(script)
        local printed = support.run("luajit", "-Ohotloop=1", "-Ohotexit=1", "-jdump=i", "-e", script)
        support.contains(printed, "\nplayed")
        return printed:find("lj_vm_next", 1, true) ~= nil
    end
    assert(compiles_next([[
        for _ = 1, 99 do for _ in pairs(_G) do end end
        print("played")
    ]]))
    assert(not compiles_next([[
        local replay = require("tests.replay")
        jit.off()
        local game = replay.read("arena.replay")
        game.ticks = { unpack(game.ticks, 1, 40) }
        jit.on()
        assert(require("reckon").load("soldier.toml"))
        local batch = game.definition:batch()
        replay.play(game, function(tick, brains, answers)
            assert(batch:think(tick.now, brains, replay.senses(tick), answers))
        end)
        replay.play(game, function(tick, brains, answers)
            for row, senses in ipairs(replay.senses(tick)) do
                assert(brains[row]:think(tick.now, senses, answers))
            end
        end)
        print("played")
    ]]))
end

function tests.the_environment_names_another_library()
    local script = 'print(require("reckon").version)'
    support.equal(support.run("env", "RECKON_LIBRARY=./reckon/libreckon.so", "luajit", "-e", script),
        support.reckon.version .. "\n")
    local printed = support.run("env", "RECKON_LIBRARY=./missing.so", "luajit", "-e", script)
    support.contains(printed, "cannot load Reckon's library")
    support.contains(printed, "missing.so")
end

return tests
