<?xml version="1.0" encoding="UTF-8"?>
<xml>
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
  <lf>
    <node id="s" pred="announce" tense="past" mood="dcl">
      <rel name="Agent"><node id="k" pred="critic" det="the" num="sg"/></rel>
      <rel name="Content">
        <node id="t" pred="slice" tense="past">
          <rel name="Agent"><node id="c" pred="cook" det="the" num="sg"/></rel>
          <rel name="Theme"><node id="o" pred="onion" det="a" num="sg"/></rel>
        </node>
      </rel>
    </node>
  </lf>
</xml>
