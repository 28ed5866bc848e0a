<?xml version="1.0" encoding="UTF-8"?>
<grammar name="kitchen">
  <lexicon file="lexicon.xml"/>
  <morphology file="morph.xml"/>
  <rules file="rules.xml"/>
  <types file="types.xml"/>
  <tokenizer replacement-sem-classes="animate food"/>

  <!-- These transforms are built in; the files need not exist. -->
  <LF-from-XML>
    <transform file="convert-to-hlds.xsl"/>
    <transform file="add-chunks.xsl"/>
  </LF-from-XML>
  <LF-to-XML>
    <transform file="convert-to-graph.xsl"/>
  </LF-to-XML>
</grammar>
