-- An item or some health, taken by a touch or by the use action.
local Pickup = {
    properties = {
        item = { type = "text" },
        count = { type = "integer", default = 1, min = 1 },
        label = { type = "text" },
        icon = { type = "file" },
        heal = { default = 0, min = 0 },
        touch = true,
        turn_speed = 90,
        take_sound = { type = "file", default = "kit/sounds/pickup.ogg" },
    },
    parts = { "reach" },
    events = { "taken" },
}

---@return string
function Pickup:title()
    return self.label or (self.item or "health"):gsub("_", " ")
end

function Pickup:start()
    self.prompt = self.touch and "" or "Take " .. self:title()
    self:on_arrive()
end

Pickup.on_reload = Pickup.start

-- It turns by a glide, which costs less than an update.
function Pickup:on_arrive()
    if self.turn_speed == 0 then return self:stop() end
    self:turn_to(self.rotation + vec(0, self.turn_speed * 600, 0), math.abs(self.turn_speed))
end

function Pickup:take()
    if not self.exists or not self.item and player.health >= player:tuning("health") and self.heal > 0 then return end
    if self.item then
        player:give(self.item, { count = self.count, label = self.label, icon = self.icon })
        ui.message("Took " .. (self.count > 1 and self.count .. " × " or "") .. self:title())
    end
    player.health = player.health + self.heal
    sound.play(self.take_sound)
    self:emit("taken")
    self:destroy()
end

function Pickup:on_use()
    self:take()
end

---@param who Entity
function Pickup:on_enter(who)
    if who ~= player or not self.touch then return end
    self:every(0.25, "take") -- Health waits until it is needed.
    self:take()
end

---@param who Entity
function Pickup:on_leave(who)
    if who == player then self:cancel("take") end
end

return Pickup
