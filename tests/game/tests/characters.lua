local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local function box(size, place, more) return "Box\nSize " .. size .. "\nPosition " .. place .. "\n" .. (more or "") end
local walker = "Character\nName walker\nScript prefabs/listener.lua\nPosition 0 0 -12\n"

-- A closed cell around the walker, but for a gap 1.1 m wide at x = 3 in its near wall.
local cell = box("12 3 0.3", "0 1.5 -16") .. box("0.3 3 8", "-6 1.5 -12") .. box("0.3 3 8", "6 1.5 -12")
    .. box("8.45 3 0.3", "-1.775 1.5 -8") .. box("2.45 3 0.3", "4.775 1.5 -8")
local door = "Entity door\nName gate\nSize 1.1 2.5 0.1\nPosition 3 1.25 -8\nManual off\n"

local function reaches(who, place, seconds)
    bot.wait_until(function() return who.position:distance(place) < 1.6 end, seconds)
end

function tests.it_finds_its_way_out_of_a_gap_and_up_stairs_and_says_so()
    local stairs = box("2 1.8 3", "-5 0.9 4.25")
    for i = 1, 5 do stairs = stairs .. box("2 " .. i * 0.3 .. " 0.5", ("-5 %g %g"):format(i * 0.15, i / 2)) end
    room(walker .. cell .. stairs)
    local who = level.find("walker")
    who:walk_to(vec(-5, 1.8, 4.5))
    bot.wait_until(function() return who.state.arrived end, 10)
    test.near(who.position, vec(-5, 1.8, 4.5), 0.35)
    assert(who.grounded and who.reachable)
end

function tests.a_closed_door_is_no_way_until_it_opens()
    room(walker .. cell .. door)
    local who = level.find("walker")
    who:walk_to(player)
    bot.wait(4)
    assert(not who.reachable and who.position.z < -8 and not space.path(who, player))
    level.find("gate"):open()
    reaches(who, player.position, 9)
    level.find("gate"):close()
    bot.wait(2)
    assert(not space.path(who, vec(0, 0, -12)))
end

function tests.it_takes_portals_when_they_are_the_way_or_the_shorter_way()
    local function pair(name, a, b)
        return ("Portal\nLink %s\nPosition %s\nPortal\nName %s\nPosition %s\n"):format(name, a, name, b)
    end
    room(walker .. cell .. door .. pair("b", "-3 1.35 -15.85", "30 1.35 20") .. pair("d", "35 1.35 20", "0 1.35 -5"))
    local who = level.find("walker")
    who:walk_to(player)
    reaches(who, player.position, 9)
    test.equal(#test.events("teleport"), 2)
    who:walk_to(vec(5, 0, 0))
    reaches(who, vec(5, 0, 0), 3)
    test.equal(#test.events("teleport"), 2)
end

function tests.it_gets_round_a_body_that_is_in_its_way()
    room(walker .. box("1 1.5 1", "0 0.75 -8", "Mass 500\n"))
    level.find("walker"):walk_to(player)
    reaches(level.find("walker"), player.position, 8)
end

function tests.two_that_meet_head_on_pass_each_other()
    room(walker .. "Character\nName other\nPosition 0 0 -4\n")
    local one, other = level.find("walker"), level.find("other")
    one:walk_to(vec(0, 0, -4))
    other:walk_to(vec(0, 0, -12))
    for _ = 1, 200 do
        test.step()
        assert(one.position:distance(other.position) > 0.62)
    end
    test.near(one.position, vec(0, 0, -4), 0.4)
end

function tests.a_crowd_gets_through_a_gap_and_neither_piles_up_nor_pushes_the_player()
    room(cell)
    local all = {}
    for i = 0, 23 do
        all[#all + 1] = level.spawn("Character", { position = vec(i % 8 - 4, 0, -10 - i // 8 * 1.5) })
        all[#all]:walk_to(player)
    end
    bot.wait(25)
    for i, one in ipairs(all) do
        assert(one.position:length() < 4.5, tostring(one.position))
        for k = 1, i - 1 do assert(one.position:distance(all[k].position) > 0.55) end
    end
    test.near(player.position, vec(0, 0, 0), 0.3)
end

function tests.it_stops_at_a_brink_but_can_be_pushed_over()
    room(box("4 4 4", "0 2 -12") .. "Character\nName walker\nPosition 0 4 -12\n")
    local who = level.find("walker")
    who:walk_to(player)
    bot.wait(3)
    test.near(who.position.y, 4)
    who:push(vec(0, 0, 500))
    reaches(who, player.position, 6)
end

function tests.the_player_cannot_walk_or_dash_through_one_unless_it_is_not_solid()
    room(box("0.1 3 30", "0.45 1.5 -8") .. box("0.1 3 30", "-0.45 1.5 -8") .. walker)
    local who = level.find("walker")
    test.equal(space.ray(player.eye, vec(0, 0, -1), 20).entity, who)
    test.move(0, 1)
    bot.wait(2)
    test.tap("dash")
    bot.wait(1)
    assert(player.position.z > who.position.z + 0.6 and who.position.z > -12.5)
    who.solid = false
    bot.wait(1)
    assert(player.position.z < who.position.z)
end

function tests.it_rides_a_lift_and_keeps_its_goal_over_a_save()
    room(box("3 0.2 3", "0 0 -12", "Name deck\n") .. "Character\nName walker\nPosition 0 0.1 -12\n")
    test.step(5)
    level.find("deck"):move_to(vec(6, 0, -12), 3)
    bot.wait(3)
    test.near(level.find("walker").position, vec(6, 0.1, -12), 0.12)
    level.find("walker"):walk_to(player)
    test.save_and_load()
    reaches(level.find("walker"), player.position, 6)
end

function tests.it_hears_a_sprint_in_the_open_and_through_a_portal_but_not_behind_a_wall()
    local function hears(blocks, sprints)
        room("Character\nName walker\nScript prefabs/listener.lua\nPosition 0 0 -8\n" .. blocks)
        test.move(1, 0)
        if sprints then test.press("sprint") end
        bot.wait(0.6)
        test.release("sprint")
        return level.find("walker").state.heard == player
    end
    local wall = box("60 9 0.2", "0 0 -6")
    assert(hears("", true) and not hears("", false) and not hears(wall, true))
    assert(hears(wall .. "Portal\nLink b\nPosition 2 1.35 -3\nPortal\nName b\nPosition 0 1.35 -10\n", true))
end

return tests
