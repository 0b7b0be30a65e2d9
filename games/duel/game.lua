-- The way through the keep. A yard that has been cleared heals the player, and is where they come back to.
local Game = {}

local MEND = 8 -- Health every quarter of a second, in a clear yard with nobody in pursuit.
local PURSUIT = 12 -- m within which an enemy that is roused counts. The Castellan always does.
local RIPOSTE = 5 -- Health for a parry.

function Game:start()
    game.state.deaths, game.state.parries = 0, 0
    self:set_music("theme")
    self:every(0.25, "take_stock")
end

---@param tune string
function Game:set_music(tune)
    if tune == self.state.tune then return end
    self.state.tune = tune
    sound.music("sounds/" .. tune .. ".ogg", { volume = 0.35, fade = 2 })
end

---@return Entity? bell The first that has not been rung.
local function silent_bell()
    for _, bell in ipairs(level.all("bell")) do
        if not bell.state.rung then return bell end
    end
end

---@param yard Entity
---@return string? text
---@return vec? marker
local function objective(yard)
    if yard.name == "hall" then return nil end
    if yard:standing() > 0 then return "Put out the watch" end
    if yard.name == "barbican" then return "Go on to the Well Court", level.find("court").position end
    local bell = silent_bell()
    for _, each in ipairs(level.all("bell")) do
        if each.yard == yard and not each.state.rung then bell = each end
    end
    if bell then return "Ring the bell in " .. bell.yard.title:gsub("^The", "the"), bell:part("bell").world_position end
    return "The gate is up. Face the Castellan.", level.find("hall gate").home + vec(0, 2, 0)
end

---@param yard Entity
function Game:rest_in(yard)
    player.health = player.health + MEND
    if self.state.rested_in == yard or not player.grounded or yard.name == "hall" then return end
    self.state.rested_in = yard
    player:set_checkpoint(player.position, player.yaw)
    sound.play("kit/sounds/checkpoint.ogg")
    game.save()
end

---@return boolean
local function is_hunted()
    for _, yard in ipairs(level.all("yard")) do
        for _, enemy in ipairs(yard:living()) do
            local is_near = yard.name == "hall" or enemy.world_position:distance(player.position) < PURSUIT
            if is_near and enemy.current_state ~= "patrol" then return true end
        end
    end
    return false
end

function Game:take_stock()
    local yard = game.state.yard
    if not yard or player.health <= 0 then return end
    local standing, duelling = yard:standing(), yard.name == "hall"
    ui.set("yard", { name = yard.name, title = yard.title, standing = standing, watch = #yard.state.watch })
    ui.objective(objective(yard))
    self:set_music(duelling and standing > 0 and "battle" or "theme")
    if standing == 0 and not is_hunted() then self:rest_in(yard) end
    if not silent_bell() and (not duelling or standing == 0) then level.find("hall gate"):open() end
end

---@param attacker Entity
function Game:on_parry(attacker)
    game.state.parries = game.state.parries + 1
    player.health = player.health + RIPOSTE
    if attacker then attacker:send("expose") end
end

function Game:on_death()
    game.state.deaths = game.state.deaths + 1
end

-- The dead stay dead, so each try is easier than the last.
function Game:on_respawn()
    for _, yard in ipairs(level.all("yard")) do
        for _, enemy in ipairs(yard:living()) do enemy:reset() end
    end
end

function Game:triumph()
    sound.play("sounds/toll.ogg")
    self:after(3, "finish")
end

function Game:finish()
    ui.set("result", { seconds = game.seconds, deaths = game.state.deaths, parries = game.state.parries })
    game.win()
end

return Game
