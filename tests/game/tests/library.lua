local tests = {}

function tests.pairs_and_next_go_in_order()
    local first, second = {}, {}
    local all = { b = 1, [2] = 1, a = 1, [1.5] = 1, [second] = 1, [true] = 1, [player] = 1, [first] = 1, [-1] = 1 }
    local expected, index, last = { -1, 1.5, 2, "a", "b", player, true, first, second }, 0, nil
    for key in pairs(all) do
        index, last = index + 1, next(all, last)
        assert(key == expected[index] and last == key, index)
    end
    test.equal({ index, next(all, last) }, { 9 })
end

function tests.keys_can_be_removed_during_a_loop()
    local all, seen = { a = 1, b = 2, c = 3 }, ""
    for key in pairs(all) do all[key], all.b, seen = nil, nil, seen .. key end
    test.equal({ seen, next(all) }, { "ac" })
end

function tests.sort_keeps_ties_in_order()
    for count = 0, 300, 37 do
        local list = {}
        for place = 1, count do list[place] = { rank = math.random(5), place = place } end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        test.equal(#list, count)
        for i = 2, count do
            local a, b = list[i - 1], list[i]
            assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
        end
    end
end

function tests.math_is_right_to_the_last_digits()
    test.near(math.sin(1), 0.8414709848078965, 1e-15)
    test.near(math.tan(-2), 2.185039863261519, 1e-14)
    test.near(math.atan(1, -2), 2.677945044588987, 1e-15)
    test.near(math.asin(0.3) + math.acos(0.3), math.pi / 2, 1e-15)
    test.near(math.exp(3), 20.085536923187668, 1e-13)
    test.near(math.log(1e-7), -16.11809565095832, 1e-14)
    test.equal({ math.log(1000, 10), math.log(8, 2), math.log(1), math.exp(0) }, { 3, 3, 0, 1 })
end

function tests.no_address_shows()
    test.equal({ tostring({}), ("%s"):format(print), tostring(vec(1, 2.5, 0)) },
        { "table", "function", "vec(1, 2.5, 0)" })
    assert(not pcall(string.format, "%p", {}))
end

function tests.patterns_work_on_long_text()
    local text = ("key = (a(b)c) 'x' end\n"):rep(20000)
    local count = 0
    for line in text:gmatch("(.-)\n") do count = count + #line end
    test.equal(count, 420000)
    test.equal(select(2, text:gsub("%f[%w](%w+)%s*=%s*(%b())%s(['\"]).-%3", "%1")), 20000)
    test.equal(#text:match("^%s*(.-)%s*$"), #text - 1)
    test.equal({ text:find("[%]x-z]'", -30) }, { 439972, 439973 })
end

function tests.vectors_do_arithmetic()
    local v = vec(3, 0, -4)
    test.equal({ v + v, v - v, 2 * v, v / 2 }, { vec(6, 0, -8), vec(0, 0, 0), vec(6, 0, -8), vec(1.5, 0, -2) })
    assert(-v * vec(1, 1, 0) == vec(-3, 0, 0))
    test.equal({ v:length(), v:unit(), v:toward(vec(0, 0, 0), 9) }, { 5, vec(0.6, 0, -0.8), vec(0, 0, 0) })
    test.near(vec(0, 0, -1):rotated(vec(0, 90, 0)), vec(-1, 0, 0), 0)
    test.equal({ vec(-1, 1, 0):aim() }, { 90, 45 })
end

return tests
