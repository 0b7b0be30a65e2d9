local bot = require("kit/scripts/bot")
local route = require("support/route")
local tests = {}

---Starts in the cellar, takes the tongue, and turns round.
---@return Entity ada
local function meet_her()
    test.load("levels/cellar.scene")
    route.cellar()
    route.face_ada()
    return assert(level.find("ada"))
end

local function be_caught()
    bot.wait_until(function() return player.health == 0 end, 12)
    bot.wait_until(function() return player.health > 0 end, 5)
    test.step(2)
end

function tests.she_keeps_still_while_she_is_watched()
    local ada = meet_her()
    bot.wait(20)
    test.equal({ ada.position, player.health }, { ada.home, 100 })
end

function tests.looking_in_the_dark_does_not_count()
    meet_her()
    test.tap("flashlight")
    be_caught()
end

function tests.she_waits_while_a_note_is_read()
    local ada = meet_her()
    bot.walk_to(vec(15.8, 0, 25.5))
    bot.use("vigil")
    bot.wait(20)
    test.equal({ ada.position, player.health }, { ada.home, 100 })
end

function tests.she_follows_round_corners()
    meet_her()
    route.walk("vault_side far_door scrawl wheel_room corner wheel")
    be_caught()
end

function tests.being_caught_costs_only_the_chase()
    route.play_through("cellar")
    route.face_ada()
    bot.look_at(vec(15, 1, 30))
    be_caught()
    test.equal({ player:has("bell_tongue"), level.find("ada").position }, { true, level.find("ada").home })
    route.escape()
    route.changed_house()
    be_caught()
    route.walk("mid_hall far_hall back_step back_corner side side_path fork")
    route.bell()
    test.equal({ game.won, #test.events("death") }, { true, 2 })
end

return tests
