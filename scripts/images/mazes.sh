#!/bin/sh
# Generates the images of docs/mazes.md and docs/worlds.md.
set -eu
warren=${WARREN:-build/warren}
temp_dir=$(mktemp -d)
trap 'rm -r "$temp_dir"' EXIT

write_quantized() {
    convert "$temp_dir/$1.png" +dither -colors 40 -strip "PNG8:docs/images/$1.png"
}

# draw_maze NAME WIDTH FLAG...: draws a solved maze, fitted to WIDTH by 300 pixels.
draw_maze() {
    name=$1 width=$2
    shift 2
    "$warren" maze --solution --seed 4 --scale 40 "$@" -o "$temp_dir/$name.png"
    convert "$temp_dir/$name.png" -resize "${width}x300" -background '#f3ecdc' -gravity center \
        -extent "${width}x300" "$temp_dir/$name.png"
}

for lattice in hex triangle polar voronoi offgrid whirl; do
    draw_maze $lattice 330 --size 16x14 --lattice $lattice --algorithm backtracker
done
(cd "$temp_dir" && convert \( hex.png triangle.png polar.png +append \) \
    \( voronoi.png offgrid.png whirl.png +append \) -append lattices.png)
write_quantized lattices

draw_maze division 260 --size 14x18 --lattice hex
for algorithm in kruskal backtracker wilson; do
    draw_maze $algorithm 260 --size 14x18 --lattice hex --algorithm $algorithm
done
(cd "$temp_dir" && convert division.png kruskal.png backtracker.png wilson.png +append mazes.png)
write_quantized mazes

convert -size 400x370 xc:white -draw "path 'M200,360 C60,250 5,180 5,110 C5,0 160,-30 200,80
    C240,-30 395,0 395,110 C395,180 340,250 200,360 Z'" "$temp_dir/heart.png"
convert -size 440x260 xc:white -font DejaVu-Sans-Bold -pointsize 300 -annotate +0+240 Go \
    "$temp_dir/letters.png"
draw_maze square 310 --mask "$temp_dir/heart.png" --size 20x20 --algorithm wilson
draw_maze voronoi 310 --mask "$temp_dir/heart.png" --size 18x18 --algorithm wilson --lattice voronoi
draw_maze hex 440 --mask "$temp_dir/letters.png" --size 22x20 --algorithm wilson --lattice hex
(cd "$temp_dir" && convert square.png voronoi.png hex.png +append maze-outlines.png)
write_quantized maze-outlines

"$warren" maze --lattice polar --size 18x18 --algorithm backtracker --count 4 --per-page 4 \
    --title 'Round Mazes' --seed 1 -o "$temp_dir/book.pdf"
(cd "$temp_dir" && pdftoppm -r 120 -png book.pdf page &&
    convert page-1.png page-2.png -resize 50% -bordercolor '#bbb' -border 1 +append maze-book.png)
write_quantized maze-book

"$warren" examples/ruin.css --seed 1 --scale 14 -o "$temp_dir/ruin.png"
write_quantized ruin
"$warren" world --seed deep --at 1000,2000 --window 3x2 --scale 12 -o "$temp_dir/world.png"
write_quantized world
