-- The way down, with only what a keyboard can give: forward is held or it is not.
local bot = require("kit/scripts/bot")
local route = {}

---Holds forward toward a line that runs `out` metres from a leg's wall, until `along` metres down it or dead.
---@param leg Entity
---@param out number
---@param along number
local function run_to(leg, out, along)
    test.move(0, 1)
    bot.wait_until(function()
        test.look((leg:to_world(vec(out, 0, -along - 1)) - player.position):aim(), -18)
        return player.health <= 0 or (player.position - leg.world_position):dot(leg.forward) >= along
    end, 10)
end

local function land()
    bot.wait_until(function() return player.grounded or player.health <= 0 end, 10)
    test.move(0, 0)
    test.release("sprint")
    bot.wait(0.2)
end

---@param ... number How far along the wall each jump starts.
---@return fun(leg: Entity)
local function hops(...)
    local starts = { ... }
    return function(leg)
        for _, along in ipairs(starts) do
            run_to(leg, 1.8, along)
            test.tap("jump")
            land()
        end
    end
end

---@param leg Entity
---@param along number
local function run_on_wall(leg, along)
    test.press("sprint")
    run_to(leg, 0.8, 2.8)
    test.tap("jump")
    run_to(leg, -1, 5)
    run_to(leg, 0, along)
end

local moves = { jumps = hops(3, 14.5), stones = hops(3, 9.2, 15.3), crumble = hops(3, 9.2, 15.3) }

function moves.steps(leg)
    for _, edge in ipairs { 3.5, 8.5, 13.5, 18.5 } do
        run_to(leg, 1.8, edge + 1)
        land()
    end
end

function moves.dash(leg)
    test.press("sprint")
    run_to(leg, 2, 3)
    test.tap("jump")
    bot.wait(0.3)
    test.tap("dash")
    land()
    run_to(leg, 1.8, 19.5)
    land()
end

function moves.run(leg)
    run_on_wall(leg, 19)
    land()
end

function moves.leap(leg)
    run_on_wall(leg, 9.5)
    test.tap("jump")
    run_to(leg, 5, 14)
    land()
    run_to(leg, 3.5, 19.7)
    test.move(0, 0)
    land()
end

---Stops early if the bot dies.
---@param first integer
---@param last integer
function route.descend(first, last)
    for number = first, last do
        local leg = level.find("leg " .. number)
        bot.walk_to(leg:part("stand"))
        moves[leg.move](leg)
        if player.health <= 0 then return end
    end
end

function route.walk_to_the_heart()
    test.look((level.find("heart").position - player.position):aim(), 10)
    test.move(0, 1)
    bot.wait_until(function() return ui.is_open("ui/result.html") end, 10)
    test.move(0, 0)
end

function route.play()
    route.descend(1, #level.all("leg"))
    if player.health > 0 then route.walk_to_the_heart() end
end

return route
