-- The pilot light of a machine that sends signals. All share two colours and two sounds, so one teaches the rest.
local pilot = {}

---@param lamp Entity A box or a model.
---@param on boolean
function pilot.show(lamp, on)
    lamp.color = on and vec(1, 0.9, 0.6) or vec(0.5, 0.12, 0.1)
    lamp.emission = on and vec(2.4, 2.1, 0.9) or vec(0.55, 0.08, 0.06)
end

---Switches a machine's part `lamp` and its `state.on`, with a sound.
---@param machine Entity
---@param on boolean
---@return boolean changed
function pilot.switch(machine, on)
    if on == (machine.state.on or false) then return false end
    machine.state.on = on
    pilot.show(machine:part("lamp"), on)
    sound.play(on and "kit/sounds/puzzles/power_on.ogg" or "kit/sounds/puzzles/power_off.ogg", { at = machine })
    return true
end

---Makes the lamp agree with the state, as a script's `start` and `on_reload`.
---@param machine Entity
function pilot.refresh(machine)
    pilot.show(machine:part("lamp"), machine.state.on or false)
end

return pilot
