-- Lies in a level to be taken, or is given as the item "portal_gun". `primary` shoots blue and `secondary` orange.
local pair = require("kit/scripts/portal_pair")

local Gun = {
    properties = {
        icon = { type = "file", default = "kit/textures/portal_gun_icon.png" },
    },
    parts = { "core", "reach" },
    spawns = { "blue_portal", "orange_portal", "portal_streak", "portal_splash" },
    events = { "taken", "shot" },
    states = { lying = {}, held = {} },
    first_state = "lying",
}

local shoots = { primary = "blue_portal", secondary = "orange_portal" }
local rest = vec(0.21, -0.18, -0.37)
local muzzle = vec(0, 0, -0.2)

function Gun.states.lying:on_use()
    player:give(self.prefab)
    ui.message("Took the portal gun")
    sound.play("kit/sounds/pickup.ogg")
    self:emit("taken")
    self:destroy()
end

---@param who Entity
function Gun.states.lying:on_enter(who)
    if who == player and self.exists then self:send("on_use") end
end

function Gun:on_equip()
    self:change_state("held")
    self.state.kick, self.state.drawn_in = 0, 1
    self.position, self:part("reach").enabled = rest, false
    ui.set("portal_gun", true)
    pair.show()
end

function Gun.on_unequip()
    ui.set("portal_gun", nil)
end

---It kicks with a shot, and is drawn in while something is carried.
function Gun.states.held:update()
    local state = self.state
    local wanted = player.carrying and 1 or 0
    state.drawn_in = state.drawn_in + math.max(-0.1, math.min(0.15, wanted - state.drawn_in))
    state.kick = math.max(0, state.kick - 0.07)
    local kick = state.kick * state.kick
    self.position = rest + vec(0, -0.02, 0.22) * state.drawn_in + vec(0, 0.005, 0.05) * kick
    self.rotation = vec(2 + 9 * kick - 20 * state.drawn_in, 4, 0)
end

---@param color vec
---@param to vec
---@param placed boolean
function Gun:show_shot(color, to, placed)
    local core, from = self:part("core"), self:to_world(muzzle)
    core.color, core.emission = color, color
    self.state.kick = 1
    level.spawn("portal_streak", { position = from, to = (to - from) - (to - from):unit() * 0.1, color = color })
    if placed then return end
    local splash = level.spawn("portal_splash", { position = to:toward(from, 0.1), color = color })
    splash:look_at(from)
    sound.play("kit/sounds/portal_refused.ogg", { volume = 0.5 })
end

---@param action string
function Gun.states.held:on_press(action)
    local prefab, eye = shoots[action], player.eye
    if not prefab then return end
    local placed, ending = pair.shoot(prefab, eye.world_position, eye.forward)
    if placed == nil then return sound.play("kit/sounds/switch.ogg", { volume = 0.4, pitch = 0.7 }) end
    sound.play("kit/sounds/portal_shot.ogg", { volume = 0.6, pitch = action == "primary" and 1.1 or 0.88 })
    self:show_shot(pair.colors[prefab], ending or eye:to_world(vec(0, 0, -60)), placed)
    self:emit("shot", prefab, placed)
end

function Gun.states.held.on_level()
    pair.show()
end

---The last of it may have been taken away.
---@param name string
---@param count integer
function Gun:on_item(name, count)
    if name == self.prefab and count == 0 then ui.set("portal_gun", nil) end
end

return Gun
