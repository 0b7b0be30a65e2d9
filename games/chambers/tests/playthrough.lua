-- To watch one: firsthand test FOLDER --only NAME --record run.txt, and then firsthand play FOLDER --input run.txt
local route = require("support/route")
local tests = {}

for _, hall in ipairs(route.halls) do
    tests["a_bot_solves_" .. hall] = function()
        route.begin(hall)
        route[hall]()
        test.equal({ route.has_left(hall), #test.events("respawn") }, { true, 0 })
    end
end

---@param between_halls fun()
local function play_through(between_halls)
    for _, hall in ipairs(route.halls) do
        test.equal(level.name, "levels/" .. hall .. ".scene")
        between_halls()
        route[hall]()
    end
    test.equal({ game.won, ui.get("result").deaths }, { true, 0 })
end

function tests.a_bot_plays_from_the_start_to_the_ending()
    play_through(test.step)
end

function tests.it_wins_with_a_save_and_a_load_in_every_hall()
    play_through(test.save_and_load)
end

return tests
