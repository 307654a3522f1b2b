local support = require("tests.support")

local reckon, each, equal = support.reckon, support.each, support.equal
local tests = {}

local definition = assert(reckon.parse([[
    format = 2
    inputs = { stance = { values = ["free", "hold"], default = "free" }, focus = { type = "id" } }
    targets.doors = { marked = { default = false } }
    behavior = [
      { name = "hold", considerations = [{ if = "stance == 'hold'" }] },
      { name = "guard", targets = "doors", considerations = [{ if = "target.marked or target.id == focus" }] },
      { name = "open", targets = "doors", weight = 0.5, claim = { limit = 1 } },
      { name = "wait", weight = 0.1 },
    ]
]]))
local senses = { targets = { doors = { { id = 9 } } } }

local function running(brain, now)
    return assert(brain:think(now, senses)).active[1].behavior
end

function tests.one_member_gets_a_claim_until_it_despawns()
    local squad, batch = definition:squad(), definition:batch()
    local brains = { definition:brain(1, { squad = squad }), definition:brain(2, { squad = squad }) }
    assert(batch:think(0, brains, { senses, senses }))
    local lease = { bot = 1, behavior = "open", target = 9, score = 0.5 }
    equal(squad:settle(0), { lease })
    equal({ running(brains[1], 100), running(brains[2], 100) }, { "open", "wait" })
    equal({ squad:settle(100), each(squad:leases(), "bot") }, { {}, { 1 } })

    equal(each(brains[1]:despawn(200), "behavior"), { "open" })
    support.raises("the brain is closed", function() brains[1]:running() end)
    running(brains[2], 200)
    equal(each(squad:settle(200), "bot"), { 2 })
end

function tests.a_host_may_grant_claims_itself()
    local brain, batch = definition:brain(1), definition:batch()
    local request = { brain = brain, row = 1, behavior = "open", target = 9, score = 0.5 }
    equal(assert(brain:think(0, senses)).claims, { request })
    assert(batch:think(0, { brain }, { senses }))
    equal(support.by_row(batch:claims()), { request })
    local told = { targets = senses.targets, claims = { { behavior = "open", target = 9, status = "granted" } } }
    equal(assert(brain:think(100, told)).started[1].behavior, "open")
end

function tests.orders_hold_until_they_end_or_are_cancelled()
    local squad = definition:squad()
    local brain = definition:brain(1, { squad = squad })
    squad:order("stance", "hold", 1000)
    squad:settle(0)
    equal(running(brain, 0), "hold")
    squad:settle(1000)
    equal(running(brain, 1000), "wait")

    squad:order("focus", 9, math.huge)
    equal(running(brain, 1100), "guard")
    squad:cancel("focus")
    equal(running(brain, 1200), "wait")

    squad:order_on("doors", "marked", 9, true, 5000)
    squad:cancel_on("doors", "marked", 8)
    equal(running(brain, 1300), "guard")
    squad:cancel_on("doors", "marked")
    equal(running(brain, 1400), "wait")

    squad:order("stance", "hold", 1000)
    brain:set_squad(nil)
    equal(running(brain, 1500), "wait")
    support.raises('must be one of "free", "hold"', function() squad:order("stance", "run", 1000) end)
end

return tests
