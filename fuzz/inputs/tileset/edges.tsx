<tileset name="art" tilewidth="8" tileheight="8" tilecount="32" columns="8">
 <transformations hflip="1" vflip="0" rotate="1"/>
 <image source="art.png" width="64" height="32"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="floor"/>
 <tile id="2" type="door"/>
 <tile id="3" type="secret-door"/>
 <tile id="4" type="stairs-up"/>
 <tile id="5" type="stairs-down"/>
 <tile id="6" type="pillar"/>
 <tile id="7" type="locked-door"/>
 <tile id="8" type="key"/>
 <tile id="9" type="door" probability="0.5"><properties><property name="orientation" value="vertical"/></properties></tile>
 <wangsets><wangset name="walls" type="edge" tile="-1"><wangcolor name="wall" probability="1"/>
  <wangtile tileid="10" wangid="1,0,0,0,0,0,0,0"/>
  <wangtile tileid="11" wangid="0,0,1,0,0,0,0,0"/>
  <wangtile tileid="12" wangid="1,0,1,0,0,0,0,0"/>
  <wangtile tileid="13" wangid="0,0,0,0,1,0,0,0"/>
  <wangtile tileid="14" wangid="1,0,0,0,1,0,0,0"/>
  <wangtile tileid="15" wangid="0,0,1,0,1,0,0,0"/>
  <wangtile tileid="16" wangid="1,0,1,0,1,0,0,0"/>
  <wangtile tileid="17" wangid="0,0,0,0,0,0,1,0"/>
  <wangtile tileid="18" wangid="1,0,0,0,0,0,1,0"/>
  <wangtile tileid="19" wangid="0,0,1,0,0,0,1,0"/>
  <wangtile tileid="20" wangid="1,0,1,0,0,0,1,0"/>
  <wangtile tileid="21" wangid="0,0,0,0,1,0,1,0"/>
  <wangtile tileid="22" wangid="1,0,0,0,1,0,1,0"/>
  <wangtile tileid="23" wangid="0,0,1,0,1,0,1,0"/>
  <wangtile tileid="24" wangid="1,0,1,0,1,0,1,0"/>
 </wangset></wangsets>
</tileset>
