<?xml version="1.0" encoding="UTF-8"?>
<regression>
  <item string="Kim said the cook sliced an onion ." numOfParses="1">
    <lf>
      <node id="s" pred="say" tense="past" mood="dcl">
        <rel name="Agent"><node id="k" pred="Kim"/></rel>
        <rel name="Content">
          <node id="t" pred="slice" tense="past">
            <rel name="Agent"><node id="c" pred="cook" det="the" num="sg"/></rel>
            <rel name="Theme"><node id="o" pred="onion" det="a" num="sg"/></rel>
          </node>
        </rel>
      </node>
    </lf>
  </item>
  <item string="the critic announced that the guests tasted the soup ." numOfParses="1"/>
  <item string="she thinks they smiled ." numOfParses="1"/>
  <item string="Robin served the guests 12 fresh pears ." numOfParses="1"/>
  <item string="Robin served the soup to them ." numOfParses="1"/>
  <item string="cooks slice and taste onions ." numOfParses="1"/>
  <item string="the critic tasted the soup that Kim thought Robin served her ." numOfParses="1"/>
  <item string="the cook that Kim said smiled tasted a pear ." numOfParses="1"/>
  <item string="Kim said Robin smiled slowly ." numOfParses="2"/>

  <!-- Agreement, case, sorts, and "that" before an extracted subject -->
  <item string="the cooks smiles ." numOfParses="0"/>
  <item string="her smiled ." numOfParses="0"/>
  <item string="the soup sliced Kim ." numOfParses="0"/>
  <item string="the cook that Kim said that smiled tasted a pear ." numOfParses="0"/>
  <item string="that Kim smiled ." numOfParses="0"/>
</regression>
