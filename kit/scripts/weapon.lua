-- For any weapon that the player can have. It lies in a level to be taken, or is given by its prefab's name.
local Weapon = {
    properties = { icon = { type = "file" } },
    events = { "taken" },
}

function Weapon:on_use()
    player:give(self.prefab, { icon = self.icon })
    sound.play("kit/sounds/pickup.ogg")
    self:emit("taken")
    self:destroy()
end

---It comes up from below the view.
function Weapon:on_equip()
    self.position = vec(0.3, -0.9, -0.4)
    local hand = self:part("hand")
    if hand then hand.enabled = true end
end

---@param move string
function Weapon:on_move(move)
    local flash = self:part(move .. "_flash")
    if flash then flash.bursts = flash.bursts + 1 end
end

return Weapon
