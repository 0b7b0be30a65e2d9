-- Damage that has a direction, which the HUD shows when the player is the one hurt.
local harm = {}

---@param who Entity
---@param amount number
---@param source Entity
---@param direction vec The way that the blow was going as it arrived. After a portal, that is not from the source.
---@return boolean hurt False if it has no health.
function harm.strike(who, amount, source, direction)
    if who == player and player.health > 0 and amount > 0 then
        local arrow = level.all("damage_arrow")[1] or level.spawn("damage_arrow", { parent = player })
        arrow.toward, arrow.strength = direction * -1, 1
        sound.play("kit/sounds/hurt.ogg", { volume = 0.5 })
        game.shake(0.2)
    end
    return who:hurt(amount, source)
end

return harm
