local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local function sentry()
    room("Entity sentry\nName guard\nHealth 100\n")
    return level.find("guard")
end

function tests.states_are_entered_updated_and_left_in_order()
    local guard = sentry()
    bot.wait(1)
    test.equal({ guard.current_state, guard.time_in_state, guard.state.ticks }, { "asleep", 1, 0 })
    guard:change_state("awake")
    guard:change_state("awake")
    bot.wait(3)
    test.equal({ guard.current_state, guard.time_in_state, guard.state.ticks }, { "asleep", 1, 120 })
    test.equal(guard.state.log, {
        "enter asleep from nil", "exit asleep to awake", "enter awake from asleep", "exit awake to asleep",
        "enter asleep from awake",
    })
    test.equal(test.events("state")[2], { name = "guard", from = "asleep", to = "awake" })
end

function tests.a_states_own_handler_takes_the_place_of_the_scripts()
    local guard = sentry()
    for _ = 1, 2 do
        guard:hurt(1)
        test.step()
    end
    test.equal({ table.unpack(guard.state.log, 3) }, { "enter awake from asleep", "ouch" })
end

function tests.a_save_keeps_the_state_and_its_time_and_enters_nothing_again()
    local guard = sentry()
    guard:change_state("awake")
    bot.wait(0.5)
    test.save_and_load()
    guard = level.find("guard")
    test.equal({ guard.current_state, guard.time_in_state, #guard.state.log }, { "awake", 0.5, 3 })
end

function tests.a_misspelt_state_is_an_error_that_suggests_the_nearest()
    local guard = sentry()
    local ok, message = pcall(guard.change_state, guard, "awoke")
    assert(not ok and message:find("did you mean 'awake'"), message)
end

return tests
