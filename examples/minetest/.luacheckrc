std = "luajit"
max_line_length = 120
read_globals = { "minetest", "player_api", "vector", "PcgRandom", "VoxelArea" }
