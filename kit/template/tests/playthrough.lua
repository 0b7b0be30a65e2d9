-- Run these with: firsthand test FOLDER
local bot = require("kit/scripts/bot")
local tests = {}

function tests.the_gate_is_shut_at_first()
    test.move(0, 1)
    test.step(300)
    test.equal(game.won, false)
end

function tests.the_gem_opens_the_way()
    bot.walk_to("gem")
    test.equal(game.state.gems, 1)
    bot.walk_to(vec(0, 0, -5))
    bot.walk_to("way out")
    test.equal(game.won, true)
end

return tests
