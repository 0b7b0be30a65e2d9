-- Hurts whatever has health, as it enters and then again and again.
local Hurt = {
    properties = {
        damage = { default = 10, min = 0 },
        period = { default = 0.5, min = 0.01 },
    },
    events = {},
}

---@param who Entity
function Hurt:bite(who)
    if who:hurt(self.damage, self) and who == player then
        sound.play("kit/sounds/hurt.ogg")
        game.shake(0.3)
    end
end

function Hurt:bite_all()
    for _, who in ipairs(self.inside) do
        if who.exists then self:bite(who) end
    end
end

---@param who Entity
function Hurt:on_enter(who)
    if who.exists then self:bite(who) end
    if not self.state.biting then self:every(self.period, "bite_all") end
    self.state.biting = true
end

function Hurt:on_leave()
    self.state.biting = #self.inside > 0
    if not self.state.biting then self:cancel("bite_all") end
end

return Hurt
