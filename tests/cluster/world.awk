# Writes tile_X_Z.obj into `folder`, for each square of `tile` metres in one of `side` metres.
# The ground has a vertex every 10 m, and each plot of 50 m has a house whose size and place follow from the plot's.

function height(x, z) { return 14 * sin(x / 173) * cos(z / 211) + 2 * sin((x + 2 * z) / 47) }

function chance(x, z, salt,    wave) {
    wave = 9973 * sin(x * 0.731 + z * 1.377 + salt) ^ 2
    return wave - int(wave)
}

function ground(file, left, top,    n, i, j, at) {
    n = tile / 10
    print "o ground" > file
    for (i = 0; i <= n; ++i) {
        for (j = 0; j <= n; ++j) printf "v %d %.3f %d\n", left + 10 * i, height(left + 10 * i, top + 10 * j), top + 10 * j > file
    }
    for (i = 0; i < n; ++i) {
        for (j = 0; j < n; ++j) {
            at = i * (n + 1) + j + 1
            printf "f %d %d %d\nf %d %d %d\n", at, at + 1, at + n + 2, at, at + n + 2, at + n + 1 > file
        }
    }
}

function house(file, left, top,    x, z, y, width, depth, turn, corner, across, along) {
    x = left + 18 + 14 * chance(left, top, 1); z = top + 18 + 14 * chance(left, top, 2); y = height(x, z)
    width = 3 + 6 * chance(left, top, 3); depth = 3 + 6 * chance(left, top, 4); turn = 3.14 * chance(left, top, 5)
    printf "o house_%d_%d\n", left, top > file
    for (corner = 0; corner < 8; ++corner) {
        across = corner % 2 ? width : -width; along = corner >= 4 ? depth : -depth
        printf "v %.3f %.3f %.3f\n", x + across * cos(turn) - along * sin(turn), y + (int(corner / 2) % 2 ? 7 : -4),
            z + across * sin(turn) + along * cos(turn) > file
    }
    print "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2" > file
}

BEGIN {
    for (left = 0; left < side; left += tile) {
        for (top = 0; top < side; top += tile) {
            file = sprintf("%s/tile_%d_%d.obj", folder, left / tile, top / tile)
            ground(file, left, top)
            for (x = left; x < left + tile; x += 50) for (z = top; z < top + tile; z += 50) house(file, x, z)
            close(file)
        }
    }
}
