-- Goes between where it is placed and the end of its travel.
local Lift = {
    properties = {
        travel = vec(0, 3, 0),
        speed = { default = 2, min = 0.01 },
        mode = { default = "ride", choices = { "ride", "loop", "signal" } },
        stay = { default = 2, min = 0 },
    },
    parts = { "deck" },
    events = { "raised", "lowered" },
}

function Lift:start()
    local deck, size = self:part("deck"), self.size or vec(2, 0.2, 2)
    deck.size = vec(math.max(size.x - 0.9, 0.1), 0.4, math.max(size.z - 0.9, 0.1))
    deck.position = vec(0, size.y / 2 + 0.2, 0)
    if self.mode == "loop" and not self.moving then self:after(self.stay, "toggle") end
end

function Lift:on_reload()
    self:start()
    if self.position ~= self:destination() then self:set_off() end
end

---@return vec
function Lift:destination()
    return self.state.raised and self.home + self.travel or self.home
end

-- Gently, so that what stands on it stays there.
function Lift:set_off()
    self:move_to(self:destination(), self.speed, 6)
    self:hum(true)
end

---@param raised boolean
function Lift:go(raised)
    if raised == (self.state.raised or false) then return end
    self.state.raised = raised
    self:set_off()
end

---@param on boolean
function Lift:hum(on)
    local motor = self:part("motor")
    if motor then motor.enabled = on end
end

function Lift:raise()
    self:go(true)
end

function Lift:lower()
    self:go(false)
end

function Lift:toggle()
    self:go(not self.state.raised)
end

---@param who Entity
function Lift:on_enter(who)
    if who ~= player then return end
    self.state.ridden = true
    self:cancel("lower")
    if self.mode == "ride" and not self.moving then self:after(0.4, "toggle") end
end

---@param who Entity
function Lift:on_leave(who)
    if who ~= player then return end
    self.state.ridden = false
    if self.mode == "ride" then self:after(self.stay, "lower") end
end

function Lift:on_arrive()
    self:hum(false)
    self:emit(self.state.raised and "raised" or "lowered")
    if self.mode == "loop" then self:after(self.stay, "toggle") end
    if self.mode == "ride" and not self.state.ridden then self:after(self.stay, "lower") end
end

function Lift:on_blocked()
    if self.state.turned_at and game.seconds < self.state.turned_at + 0.5 then return end
    self.state.turned_at = game.seconds
    self:toggle()
end

return Lift
