<?xml version="1.0" encoding="UTF-8"?>
<morph name="kitchen">
  <entry word="cook" pos="N" class="animate" macros="@sg @one"/>
  <entry word="cooks" stem="cook" pos="N" class="animate" macros="@pl @many"/>
  <entry word="guest" pos="N" class="animate" macros="@sg @one"/>
  <entry word="guests" stem="guest" pos="N" class="animate" macros="@pl @many"/>
  <entry word="critic" pos="N" class="animate" macros="@sg @one"/>
  <entry word="critics" stem="critic" pos="N" class="animate" macros="@pl @many"/>
  <entry word="soup" pos="N" class="food" macros="@sg @one"/>
  <entry word="soups" stem="soup" pos="N" class="food" macros="@pl @many"/>
  <entry word="onion" pos="N" class="food" macros="@sg @one"/>
  <entry word="onions" stem="onion" pos="N" class="food" macros="@pl @many"/>
  <entry word="pear" pos="N" class="food" macros="@sg @one"/>
  <entry word="pears" stem="pear" pos="N" class="food" macros="@pl @many"/>
  <entry word="Kim" pos="NNP" class="animate" macros="@sg"/>
  <entry word="Robin" pos="NNP" class="animate" macros="@sg"/>
  <entry word="she" pos="Pro" class="animate" macros="@sg @nom"/>
  <entry word="her" stem="she" pos="Pro" class="animate" macros="@sg @acc"/>
  <entry word="they" pos="Pro" class="animate" macros="@pl @nom"/>
  <entry word="them" stem="they" pos="Pro" class="animate" macros="@pl @acc"/>
  <entry word="the" pos="Det"/>
  <entry word="a" pos="Det" macros="@sg"/>
  <entry word="an" stem="a" pos="Det" macros="@sg"/>
  <entry word="[*NUM*]" pos="Num"/>
  <entry word="fresh" pos="Adj"/>
  <entry word="old" pos="Adj"/>
  <entry word="smile" pos="V" macros="@present @pl"/>
  <entry word="smiles" stem="smile" pos="V" macros="@present @sg"/>
  <entry word="smiled" stem="smile" pos="V" macros="@past"/>
  <entry word="slice" pos="V" macros="@present @pl"/>
  <entry word="slices" stem="slice" pos="V" macros="@present @sg"/>
  <entry word="sliced" stem="slice" pos="V" macros="@past"/>
  <entry word="taste" pos="V" macros="@present @pl"/>
  <entry word="tastes" stem="taste" pos="V" macros="@present @sg"/>
  <entry word="tasted" stem="taste" pos="V" macros="@past"/>
  <entry word="serve" pos="V" macros="@present @pl"/>
  <entry word="serves" stem="serve" pos="V" macros="@present @sg"/>
  <entry word="served" stem="serve" pos="V" macros="@past"/>
  <entry word="say" pos="V" macros="@present @pl"/>
  <entry word="says" stem="say" pos="V" macros="@present @sg"/>
  <entry word="said" stem="say" pos="V" macros="@past"/>
  <entry word="think" pos="V" macros="@present @pl"/>
  <entry word="thinks" stem="think" pos="V" macros="@present @sg"/>
  <entry word="thought" stem="think" pos="V" macros="@past"/>
  <entry word="announce" pos="V" macros="@present @pl"/>
  <entry word="announces" stem="announce" pos="V" macros="@present @sg"/>
  <entry word="announced" stem="announce" pos="V" macros="@past"/>
  <entry word="that" pos="Comp"/>
  <entry word="that" pos="Rel"/>
  <entry word="to" pos="Prep"/>
  <entry word="slowly" pos="Adv"/>
  <entry word="and" pos="Conj"/>
  <entry word="." pos="Stop"/>

  <!-- Syntax: id 2 is a noun phrase, or a verb's subject. -->
  <macro name="@sg"><fs id="2" attr="num" val="sg"/></macro>
  <macro name="@pl"><fs id="2" attr="num" val="pl"/></macro>
  <macro name="@nom"><fs id="2" attr="case" val="nom"/></macro>
  <macro name="@acc"><fs id="2" attr="case" val="acc"/></macro>

  <!-- Semantics -->
  <macro name="@one"><lf><satop nomvar="X"><diamond mode="num"><prop name="sg"/></diamond></satop></lf></macro>
  <macro name="@many"><lf><satop nomvar="X"><diamond mode="num"><prop name="pl"/></diamond></satop></lf></macro>
  <macro name="@present">
    <lf><satop nomvar="E"><diamond mode="tense"><prop name="pres"/></diamond></satop></lf>
  </macro>
  <macro name="@past"><lf><satop nomvar="E"><diamond mode="tense"><prop name="past"/></diamond></satop></lf></macro>
</morph>
