<?xml version="1.0" encoding="UTF-8"?>
<rules name="kitchen">
  <application dir="forward"/>
  <application dir="backward"/>
  <composition dir="forward" harmonic="true"/>
  <composition dir="backward" harmonic="true"/>
  <composition dir="forward" harmonic="false"/>
  <composition dir="backward" harmonic="false"/>
  <typeraising useDollar="false" dir="forward"/>

  <!-- A plural noun is a noun phrase by itself. -->
  <typechanging name="bare">
    <arg>
      <atomcat type="n">
        <fs id="2"><feat attr="num" val="pl"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
      </atomcat>
    </arg>
    <result>
      <atomcat type="np">
        <fs id="2"/>
        <lf><satop nomvar="X"><diamond mode="det"><prop name="none"/></diamond></satop></lf>
      </atomcat>
    </result>
  </typechanging>
</rules>
