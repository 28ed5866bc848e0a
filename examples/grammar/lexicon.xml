<?xml version="1.0" encoding="UTF-8"?>
<ccg-lexicon name="kitchen">
  <!-- "that" is tried only where some word asks for a clause. -->
  <licensing-features>
    <feat attr="form" val="emb" also-licensed-by="clause" location="target-only"/>
  </licensing-features>

  <!-- n -->
  <family name="Noun" pos="N">
    <entry name="primary">
      <atomcat type="n">
        <fs id="2">
          <feat attr="num"><featvar name="NUM"/></feat>
          <feat attr="index"><lf><nomvar name="X"/></lf></feat>
        </fs>
        <lf><satop nomvar="X:entity"><prop name="[*DEFAULT*]"/></satop></lf>
      </atomcat>
    </entry>
  </family>

  <!-- np -->
  <family name="Name" pos="NNP">
    <entry name="primary">
      <atomcat type="np">
        <fs id="2"><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        <lf><satop nomvar="X:entity"><prop name="[*DEFAULT*]"/></satop></lf>
      </atomcat>
    </entry>
  </family>

  <!-- np -->
  <family name="Pronoun" pos="Pro">
    <entry name="primary">
      <atomcat type="np">
        <fs id="2"><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        <lf><satop nomvar="X:entity"><prop name="[*DEFAULT*]"/></satop></lf>
      </atomcat>
    </entry>
  </family>

  <!-- np/n. One id on both atoms passes the noun's number up. It has no predicate, so indexRel finds it. -->
  <family name="Article" pos="Det" indexRel="det">
    <entry name="primary">
      <complexcat>
        <atomcat type="np"><fs id="2"><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs></atomcat>
        <slash dir="/" mode="^"/>
        <atomcat type="n"><fs id="2"/></atomcat>
        <lf><satop nomvar="X"><diamond mode="det"><prop name="[*DEFAULT*]"/></diamond></satop></lf>
      </complexcat>
    </entry>
  </family>

  <!-- np/n -->
  <family name="Number" pos="Num">
    <entry name="primary">
      <complexcat>
        <atomcat type="np">
          <fs id="2"><feat attr="num" val="pl"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="^"/>
        <atomcat type="n"><fs id="2"/></atomcat>
        <lf>
          <satop nomvar="X"><diamond mode="Count"><nomvar name="N"/></diamond></satop>
          <satop nomvar="N"><prop name="[*DEFAULT*]"/></satop>
        </lf>
      </complexcat>
    </entry>
  </family>

  <!-- n/n -->
  <family name="Adjective" pos="Adj">
    <entry name="primary">
      <complexcat>
        <atomcat type="n"><fs id="2"><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs></atomcat>
        <slash dir="/" mode="^"/>
        <atomcat type="n"><fs id="2"/></atomcat>
        <lf>
          <satop nomvar="X"><diamond mode="Mod"><nomvar name="M"/></diamond></satop>
          <satop nomvar="M"><prop name="[*DEFAULT*]"/></satop>
        </lf>
      </complexcat>
    </entry>
  </family>

  <!-- s\np -->
  <family name="Intransitive" pos="V" closed="true">
    <entry name="primary">
      <complexcat>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np">
          <fs id="2"><feat attr="case" val="nom"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <lf>
          <satop nomvar="E:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Agent"><nomvar name="X:animate"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
    <member stem="smile"/>
  </family>

  <!-- s\np/np -->
  <family name="Transitive" pos="V" closed="true">
    <entry name="primary">
      <complexcat>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np">
          <fs id="2"><feat attr="case" val="nom"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&gt;"/>
        <atomcat type="np">
          <fs><feat attr="case" val="acc"/><feat attr="index"><lf><nomvar name="Y"/></lf></feat></fs>
        </atomcat>
        <lf>
          <satop nomvar="E:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Agent"><nomvar name="X:animate"/></diamond>
            <diamond mode="Theme"><nomvar name="Y"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
    <member stem="slice"/>
    <member stem="taste"/>
  </family>

  <!-- s\np/np/np and s\np/pp/np: two ways to say one form -->
  <family name="Dative" pos="V" closed="true">
    <entry name="objects">
      <complexcat>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np">
          <fs id="2"><feat attr="case" val="nom"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&gt;"/>
        <atomcat type="np">
          <fs><feat attr="case" val="acc"/><feat attr="index"><lf><nomvar name="Y"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&lt;"/>
        <atomcat type="np">
          <fs><feat attr="case" val="acc"/><feat attr="index"><lf><nomvar name="Z"/></lf></feat></fs>
        </atomcat>
        <lf>
          <satop nomvar="E:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Agent"><nomvar name="X:animate"/></diamond>
            <diamond mode="Theme"><nomvar name="Y:food"/></diamond>
            <diamond mode="Goal"><nomvar name="Z:animate"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
    <entry name="to">
      <complexcat>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np">
          <fs id="2"><feat attr="case" val="nom"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&gt;"/>
        <atomcat type="pp">
          <fs><feat attr="lex" val="to"/><feat attr="index"><lf><nomvar name="Z"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&lt;"/>
        <atomcat type="np">
          <fs><feat attr="case" val="acc"/><feat attr="index"><lf><nomvar name="Y"/></lf></feat></fs>
        </atomcat>
        <lf>
          <satop nomvar="E:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Agent"><nomvar name="X:animate"/></diamond>
            <diamond mode="Theme"><nomvar name="Y:food"/></diamond>
            <diamond mode="Goal"><nomvar name="Z:animate"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
    <member stem="serve"/>
  </family>

  <!-- s\np/s. The type "clause" covers both fin and emb, which makes "that" optional. -->
  <family name="Report" pos="V" closed="true">
    <entry name="primary">
      <complexcat>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np">
          <fs id="2"><feat attr="case" val="nom"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="&lt;"/>
        <atomcat type="s">
          <fs><feat attr="form" val="clause"/><feat attr="index"><lf><nomvar name="C"/></lf></feat></fs>
        </atomcat>
        <lf>
          <satop nomvar="E:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Agent"><nomvar name="X:animate"/></diamond>
            <diamond mode="Content"><nomvar name="C:event"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
    <member stem="say"/>
    <member stem="think"/>
    <member stem="announce"/>
  </family>

  <!-- s[emb]/s[fin]. The mode ^ bars crossing, and so bars "the cook that Kim said that smiled". -->
  <family name="Complementizer" pos="Comp" indexRel="*NoSem*">
    <entry name="primary">
      <complexcat>
        <atomcat type="s"><fs inheritsFrom="1"><feat attr="form" val="emb"/></fs></atomcat>
        <slash dir="/" mode="^"/>
        <atomcat type="s">
          <fs id="1"><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
      </complexcat>
    </entry>
  </family>

  <!-- pp/np -->
  <family name="Preposition" pos="Prep" indexRel="*NoSem*">
    <entry name="primary">
      <complexcat>
        <atomcat type="pp">
          <fs><feat attr="lex" val="[*DEFAULT*]"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
        <slash dir="/" mode="^"/>
        <atomcat type="np">
          <fs><feat attr="case" val="acc"/><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs>
        </atomcat>
      </complexcat>
    </entry>
  </family>

  <!-- n\n/(s|np) -->
  <family name="Relative" pos="Rel" indexRel="Rel">
    <entry name="primary">
      <complexcat>
        <atomcat type="n">
          <fs id="2">
            <feat attr="num"><featvar name="NUM"/></feat>
            <feat attr="index"><lf><nomvar name="X"/></lf></feat>
          </fs>
        </atomcat>
        <slash dir="\" mode="*"/>
        <atomcat type="n"><fs id="2"/></atomcat>
        <slash dir="/" mode="*"/>
        <complexcat>
          <atomcat type="s">
            <fs><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
          </atomcat>
          <slash dir="|"/>
          <atomcat type="np">
            <fs>
              <feat attr="num"><featvar name="NUM"/></feat>
              <feat attr="index"><lf><nomvar name="X"/></lf></feat>
            </fs>
          </atomcat>
        </complexcat>
        <lf><satop nomvar="X"><diamond mode="Rel"><nomvar name="E"/></diamond></satop></lf>
      </complexcat>
    </entry>
  </family>

  <!-- s\np\(s\np) -->
  <family name="Adverb" pos="Adv">
    <entry name="primary">
      <complexcat>
        <atomcat type="s"><fs id="1"><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs></atomcat>
        <slash dir="\" mode="&lt;"/>
        <atomcat type="np"><fs id="2"><feat attr="index"><lf><nomvar name="X"/></lf></feat></fs></atomcat>
        <slash dir="\"/>
        <complexcat>
          <atomcat type="s"><fs id="1"/></atomcat>
          <slash dir="\" mode="&lt;"/>
          <atomcat type="np"><fs id="2"/></atomcat>
        </complexcat>
        <lf>
          <satop nomvar="E"><diamond mode="Mod"><nomvar name="M"/></diamond></satop>
          <satop nomvar="M"><prop name="[*DEFAULT*]"/></satop>
        </lf>
      </complexcat>
    </entry>
  </family>

  <!-- s$\s$/s$: joins sentences, verb phrases or verbs -->
  <family name="Conjunction" pos="Conj">
    <entry name="primary">
      <complexcat>
        <atomcat type="s"><fs inheritsFrom="1"><feat attr="index"><lf><nomvar name="S"/></lf></feat></fs></atomcat>
        <dollar name="1"/>
        <slash dir="\" mode="*"/>
        <complexcat>
          <atomcat type="s">
            <fs inheritsFrom="1"><feat attr="index"><lf><nomvar name="L"/></lf></feat></fs>
          </atomcat>
          <dollar name="1"/>
        </complexcat>
        <slash dir="/" mode="*"/>
        <complexcat>
          <atomcat type="s"><fs id="1"><feat attr="index"><lf><nomvar name="R"/></lf></feat></fs></atomcat>
          <dollar name="1"/>
        </complexcat>
        <lf>
          <satop nomvar="S:event">
            <prop name="[*DEFAULT*]"/>
            <diamond mode="Left"><nomvar name="L"/></diamond>
            <diamond mode="Right"><nomvar name="R"/></diamond>
          </satop>
        </lf>
      </complexcat>
    </entry>
  </family>

  <!-- sent\s -->
  <family name="Stop" pos="Stop" indexRel="mood">
    <entry name="primary">
      <complexcat>
        <atomcat type="sent"><fs><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs></atomcat>
        <slash dir="\" mode="*"/>
        <atomcat type="s">
          <fs><feat attr="form" val="fin"/><feat attr="index"><lf><nomvar name="E"/></lf></feat></fs>
        </atomcat>
        <lf><satop nomvar="E"><diamond mode="mood"><prop name="dcl"/></diamond></satop></lf>
      </complexcat>
    </entry>
  </family>
</ccg-lexicon>
