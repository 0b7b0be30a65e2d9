-- A run: its clock, its falls, and the best time, which the automatic save keeps.
local stands_in = require("scripts/stands_in")

local Game = {}

local RESULT = "ui/result.html"
local RUSH_FROM, RUSH_FULL = 12, 35 -- m/s of fall over which the wind rises.

function Game:start()
    self.state.rush = level.spawn("Sound", { file = "sounds/rush.ogg", range = 0, volume = 0 })
    self.state.top, self.state.yaw = player.position, player.yaw
    player.pitch = -25 -- At the first ledges.
    sound.music("sounds/theme.ogg", { volume = 0.35, fade = 3 })
    self:begin()
    self:update(0)
end

---The clock waits for the player to leave the first landing.
function Game:begin()
    game.state.run = { seconds = 0, falls = 0, leg = 0 }
    player:set_checkpoint(self.state.top, self.state.yaw)
    level.find("leg 1"):reach()
end

---@param dt number
function Game:update(dt)
    local run = game.state.run
    run.begun = run.begun or player.position.y < self.state.top.y - 0.5
    if run.begun and not run.finished then run.seconds = run.seconds + dt end
    ui.set("seconds", run.seconds)
    ui.set("height", math.max(math.floor(player.position.y + 0.5), 0))
    self.state.rush.volume = math.min(math.max((-player.velocity.y - RUSH_FROM) / (RUSH_FULL - RUSH_FROM), 0), 1)
end

---@param amount number
function Game:on_damage(amount)
    sound.play("sounds/crash.ogg", { volume = math.min(0.4 + amount / 100, 1) })
    game.shake(math.min(amount / 60, 1))
end

function Game:on_death()
    game.state.run.falls = game.state.run.falls + 1
end

function Game:go_again()
    if player.health <= 0 or game.won then return end
    player:teleport(self.state.top, self.state.yaw)
    player.velocity = vec(0, 0, 0)
    self:begin()
end

---@param action string
function Game:on_press(action)
    if action == "reload" then self:go_again() end
end

---A player who has won cannot be hurt, so the win waits until they want no more runs.
---@param id string
function Game:on_ui(id)
    if not ui.is_open(RESULT) or id ~= "again" and id ~= "take" then return end
    ui.close(RESULT)
    if id == "again" then return self:go_again() end
    ui.set("lesson", nil)
    game.win()
end

function Game:on_land()
    for _, leg in ipairs(level.all("leg")) do leg:try_reach() end
    self:finish()
end

---Stops the clock, if the player has come to the heart.
function Game:finish()
    local run = game.state.run
    if game.won or not stands_in(level.find("heart")) then return end
    ui.open(RESULT)
    if run.finished then return end
    run.finished = true
    run.record = run.seconds < (game.state.best or math.huge)
    if run.record then game.state.best = run.seconds end
    ui.set("best", game.state.best)
    ui.set("result", run)
    ui.set("lesson", "again")
    sound.play("sounds/arrival.ogg")
    game.save()
end

return Game
