-- Runs the tests of the files that it is given. Each returns a table of functions by name. `check` prepares the folder.

local passed, failed = 0, 0
for _, file in ipairs(arg) do
    local chunk = assert(loadfile(file))
    jit.off(chunk, true) -- The tests' own loops use `pairs`. See reckon/tables.lua.
    local tests, names = chunk(), {}
    for name in pairs(tests) do
        names[#names + 1] = name
    end
    table.sort(names)
    for _, name in ipairs(names) do
        local succeeded, fault = xpcall(tests[name], debug.traceback)
        if succeeded then
            passed = passed + 1
        else
            failed = failed + 1
            io.stderr:write(("FAILED %s, %s:\n%s\n\n"):format(file, name, tostring(fault)))
        end
    end
end
print(("Lua: %d tests passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true)
