-- The table that the server prints: what happened since the row before, and the memory in use.

local game, io = ...

local progress = {}

local COUNTS = { "thinks", "refused", "paths", "sights", "stored", "stolen", "deaths" }

function progress.say(line)
    io.stdout:write(line, "\n")
    io.stdout:flush()
end

-- Nil where there is no /proc.
local function resident_megabytes()
    local file = io.open("/proc/self/status")
    if not file then
        return nil
    end
    local kilobytes = file:read("*a"):match("VmRSS:%s*(%d+)")
    file:close()
    return kilobytes / 1024
end

local function row(cells)
    progress.say(("%9s"):rep(#cells):format(unpack(cells)))
end

function progress.begin()
    progress.say(#game.creatures .. " creatures")
    local cells = { "time", unpack(COUNTS) }
    table.insert(cells, "Lua MB")
    table.insert(cells, "all MB")
    row(cells)
end

function progress.report()
    local cells = { ("%d:%02d"):format(game.now / 60000, game.now / 1000 % 60) }
    for _, name in ipairs(COUNTS) do
        table.insert(cells, game.counts[name] or 0)
    end
    game.counts = {}
    collectgarbage()
    local resident = resident_megabytes()
    table.insert(cells, ("%.1f"):format(collectgarbage("count") / 1024))
    table.insert(cells, resident and ("%.1f"):format(resident) or "?")
    row(cells)
end

return progress
