<?xml version="1.0" encoding="UTF-8"?>
<types name="kitchen">
  <type name="clause"/>
  <type name="fin" parents="clause"/>
  <type name="emb" parents="clause"/>
  <type name="entity"/>
  <type name="animate" parents="entity"/>
  <type name="food" parents="entity"/>
  <type name="event"/>
</types>
