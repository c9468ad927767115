<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="48" tileheight="48" tilecount="18" columns="6">
 <properties>
  <property name="painted" type="bool" value="true" />
 </properties>
 <image source="ground.png" width="288" height="144" />
 <tile id="0">
  <properties>
   <property name="terrain" value="sand" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="scrub" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="orchard" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="house" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" value="door" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="sandbags" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="trench" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" value="track" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="rock" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="palm" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" value="crater" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="height" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="height" type="float" value="1.0" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="height" type="float" value="1.5" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="height" type="float" value="2.0" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="height" type="float" value="2.5" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="height" type="float" value="3.0" />
  </properties>
 </tile>
</tileset>
