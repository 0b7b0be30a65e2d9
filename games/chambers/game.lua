-- What holds in every hall: wounds mend, death costs only the portals, and nothing can be lost for good.
local clear_portals = require("kit/scripts/clear_portals")
local keeper = require("scripts/keeper")
local words = require("scripts/words")

local Game = {}

local MEND_AFTER, MEND_STEP = 2.5, 4 -- Seconds unhurt, and then health each tenth of a second.

function Game:start()
    game.state.deaths = 0
    sound.music("sounds/theme.ogg", { volume = 0.3, fade = 3 })
end

function Game:on_damage()
    self:after(MEND_AFTER, "mend")
end

function Game:mend()
    if player.health <= 0 or player.health >= player:tuning("health") then return end
    player.health = player.health + MEND_STEP
    self:after(0.1, "mend")
end

function Game:on_death()
    game.state.deaths = game.state.deaths + 1
end

-- A portal left open could let a turret at the checkpoint, and a pellet that has glanced off may go anywhere.
function Game:on_respawn()
    clear_portals()
    for _, pellet in ipairs(level.all("pellet")) do pellet:expire() end
    if not sound.speaking then keeper.say("death", (game.state.deaths - 1) % #words.death + 1) end
end

---@param action string
function Game:on_press(action)
    if action ~= "reload" then return end
    for _, cube in ipairs(level.all("cube")) do cube:dissolve() end
    for _, turret in ipairs(level.all("turret")) do turret:reset() end
end

function Game:on_win()
    ui.set("result", { seconds = game.seconds, deaths = game.state.deaths })
end

return Game
