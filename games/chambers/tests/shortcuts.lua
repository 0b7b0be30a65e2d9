-- Ways that must not work.
local bot = require("kit/scripts/bot")
local route = require("support/route")
local tests = {}

---Sprints for the mouth of the way out, and then down it, for a quarter of a minute. The last hall has only its tower.
---@param hall string
---@param jumps_from? number The first tick of jumping. It is varied, so that some run takes off at the very edge.
---@return boolean got_out
local function charge(hall, jumps_from)
    local exit = (level.find("exit") or level.find("beacon")).position
    test.press("sprint")
    test.move(0, 1)
    for tick = 1, 900 do
        if route.has_left(hall) then break end
        local is_lined_up = math.abs(player.position.x - exit.x) < 1
        test.look(((is_lined_up and exit or exit + vec(0, 0, 6)) - player.position):aim(), 0)
        local jumps = jumps_from and tick >= jumps_from and tick % 2 == 0
        test[jumps and "press" or "release"]("jump")
        test.step()
    end
    return route.has_left(hall)
end

for _, hall in ipairs(route.halls) do
    tests["running_at_the_exit_does_not_solve_" .. hall] = function()
        route.begin(hall)
        assert(not charge(hall), "it ran out")
        for first_jump = 0, 42, 6 do
            route.begin(hall)
            assert(not charge(hall, first_jump), "it jumped out")
        end
    end
end

function tests.the_same_run_does_get_out_once_a_gate_is_open()
    route.begin("spark")
    level.find("gate"):open()
    level.find("launcher"):switch_off()
    assert(charge("spark", 0))
end

function tests.the_water_cannot_be_jumped_from_the_gallery_or_the_island()
    for hall, start in pairs({ drop = vec(-7.5, 12, -0.5), landing = vec(-8.5, 0, -22) }) do
        for first_jump = 20, 44, 2 do
            route.begin(hall)
            player:teleport(start)
            assert(not charge(hall, first_jump), "it jumped out of " .. hall)
        end
    end
end

function tests.a_plate_cannot_be_outrun()
    for _, hall in ipairs({ "counterweight", "watch", "green" }) do
        route.begin(hall)
        for _, turret in ipairs(level.all("turret")) do turret:destroy() end
        for _, launcher in ipairs(level.all("launcher")) do launcher:switch_off() end
        if hall == "green" then level.find("first gate"):open() end
        player:teleport(level.find("plate").position + vec(0, 0.1, 0))
        bot.wait(4)
        test.equal(#test.events("pressed"), 1)
        assert(not charge(hall, 0), "it got out of " .. hall)
    end
end

function tests.the_chalk_that_faces_the_catcher_is_the_wrong_one()
    route.begin("spark")
    bot.walk_to(vec(3, 0, -3))
    bot.shoot("primary", vec(10, 1.4, -6))
    bot.shoot("secondary", vec(-5, 1.4, 0))
    bot.wait(30)
    assert(#test.events("teleport") > 0)
    test.equal(#test.events("caught"), 0)
end

return tests
