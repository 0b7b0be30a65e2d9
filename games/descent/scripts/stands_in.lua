---Whether the player has come to rest in a trigger, alive. To fall through a place is not to reach it.
---@param trigger Entity
---@return boolean
return function(trigger)
    for _, who in ipairs(trigger.inside) do
        if who == player then return player.grounded and player.health > 0 end
    end
    return false
end
