# Pieces of Godot's scenes, for the shell tests and the fuzzer.
# shellcheck shell=sh

# scene FORMAT LINE...
scene() {
    echo "[gd_scene format=$1]"
    shift
    printf '%s\n' "$@"
}

# node NAME TYPE PARENT [PROPERTY]...: the type may be a resource's id after +, or empty.
node() {
    case $2 in
    +*) printf '[node name="%s" instance=ExtResource("%s")' "$1" "${2#+}" ;;
    *) printf '[node name="%s"%s' "$1" "${2:+ type=\"$2\"}" ;;
    esac
    echo "${3:+ parent=\"$3\"}]"
    shift 3
    printf '%s\n' "$@"
}

uses() { echo "[ext_resource type=\"PackedScene\" path=\"res://$1.${2:-tscn}\" id=\"$1\"]"; }
at() { echo "position = Vector2($1, $2)"; }

# Tiles of 10 pixels. 0:0 is floor, 1:0 is rock on collision layer 1, and 2:0 is water on layer 2.
atlas() {
    cat <<'END'
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-5, -5, 5, -5, 5, -4)
2:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-5, -5, 5, -5, 5, 5)
2:0/0/custom_data_0 = true
END
}
tile_set() {
    printf '%s\n' 'tile_size = Vector2i(10, 10)' 'physics_layer_1/collision_layer = 2' \
        'custom_data_layer_0/name = "wet"' 'sources/0 = SubResource("atlas")' "$@"
}

# cells ROW...: each digit is a tile of the atlas, as decimal bytes.
cells() {
    printf '%s\n' "$@" | awk '{
        for (x = 0; x < length; x++)
            printf ", %d, 0, %d, 0, 0, 0, %s, 0, 0, 0, 0, 0", x, NR - 1, substr($0, x + 1, 1)
    }'
}

# ground NAME PARENT ROW...
ground() {
    node "$1" TileMapLayer "$2" 'tile_set = ExtResource("tiles")'
    shift 2
    echo "tile_map_data = PackedByteArray(0, 0$(cells "$@"))"
}
