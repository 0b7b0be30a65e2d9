local Gem = {
    properties = { turn_speed = 90 }, -- A scene sets this with "TurnSpeed 180".
    events = { "collect" },
}

---@param dt number
function Gem:update(dt)
    self.rotation = self.rotation + vec(0, self.turn_speed * dt, 0)
end

---@param who Entity
function Gem:on_enter(who)
    if who ~= player then return end
    sound.play("kit/sounds/pickup.ogg")
    self:emit("collect")
    self:destroy()
end

return Gem
