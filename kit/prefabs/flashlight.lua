-- Lies in a level to be taken, or is given as the item "flashlight". In hand, `primary` switches it.
local Flashlight = {
    properties = {
        lit = true,
        icon = { type = "file", default = "kit/textures/flashlight_icon.png" },
    },
    parts = { "beam" },
    events = { "taken", "switched" },
}

function Flashlight:start()
    self:part("beam").enabled = self.lit
end

function Flashlight:on_use()
    player:give(self.prefab)
    ui.message("Took the flashlight")
    sound.play("kit/sounds/pickup.ogg")
    self:emit("taken")
    self:destroy()
end

function Flashlight:on_equip()
    self.position, self.visible = vec(0.17, -0.16, -0.26), true
end

-- Put away, it goes on shining from the belt.
function Flashlight:on_unequip()
    self.enabled, self.visible = true, false
end

function Flashlight:toggle()
    self.lit = not self.lit
    self:part("beam").enabled = self.lit
    sound.play("kit/sounds/switch.ogg", { volume = 0.6 })
    self:emit("switched", self.lit)
end

---A game can give it a key of its own, as an action called "flashlight".
---@param action string
function Flashlight:on_press(action)
    local held = player.item == self.prefab
    if self.parent == player.eye and (action == "flashlight" or action == "primary" and held) then self:toggle() end
end

return Flashlight
