//! The characters of the Japanese font, in the order of their codes.
//!
//! Which glyph each code has was established by Christian Bauer, for cebix/ff7tools.

use alloc::vec;
use alloc::vec::Vec;

/// Those of one byte. A space after the first stands for an unused code.
const SINGLE: &str = "\
    バばビびブぶベべボぼガがギぎグぐゲげゴごザざジじズずゼぜゾぞダだ\
    ヂぢヅづデでドどヴパぱピぴプぷペぺポぽ0123456789、。\x20\
    ハはヒひフふヘへホほカかキきクくケけコこサさシしスすセせソそタた\
    チちツつテてトとウうアあイいエえオおナなニにヌぬネねノのマまミみ\
    ムむメめモもラらリりルるレれロろヤやユゆヨよワわンんヲをッっャゃ\
    ュゅョょァぁィぃゥぅェぇォぉ!?『』．+ABCDEFGHIJKL\
    MNOPQRSTUVWXYZ・*ー〜…%/:&【】♥→αβ「」(\
    )-=\x20\x20\x20⑬";

/// Those of two bytes, by their first: 0xFA to 0xFE.
const KANJI: [&str; 5] = [
    "\
    必殺技地獄火炎裁雷大怒斬鉄剣槍海衝聖審判転生改暗黒釜天崩壊零式自\
    爆使放射臭息死宣告凶破晄撃画龍晴点睛超究武神覇癒風邪気封印吹烙星\
    守護命鼓動福音掌打水面蹴乱闘合体疾迅明鏡止抜山蓋世血祭鎧袖一触者\
    滅森羅万象装備器攻魔法召喚獣呼出持相手物確率弱投付与変化片方行決\
    定分直前真似覚列後位置防御発回連続敵全即効果尾毒消金針乙女興奮剤\
    鎮静能薬英雄榴弾右腕砂時計糸戦惑草牙南極冷結晶電鳥角有害質爪光月\
    反巨目砲重力球空双野菜実兵単毛茶色髪",
    "\
    安香花会員蜂蜜館下着入先不子供屋商品景交換階模型部離場所仲間無制\
    限殿様秘氷河図何材料雪上進事古代種鍵娘紙町住奥眠楽最初村雨釘陸吉\
    揮叢雲軍異常通威父蛇矛青偃刀戟十字裏車円輪卍折鶴倶戴螺貝突銀玉正\
    宗具甲烈属性吸収半減土高級状態縁闇睡石徐々的指混呪開始歩復盗小治\
    理同速遅逃去視複味沈黙還倍数瀕取返人今差誰当拡散飛以外暴避振身中\
    旋津波育機械擲炉新両本君洞内作警特殊板強穴隊族亡霊鎖足刃頭怪奇虫\
    跳侍左首潜長親衛塔宝条像忍謎般見報充填完了銃元経験値終獲得名悲蛙\
    操成費背切替割",
    "\
    由閉記憶選番街底忘都過艇路運搬船基心港末宿西道艦家乗竜巻迷宮絶壁\
    支社久件想秒予多落受組余系標起迫日勝形引現解除磁互口廃棄汚染液活\
    令副隠主斉登温泉百段熱走急降奪響嵐移危戻遠吠軟骨言葉震叫噴舞狩粉\
    失敗眼激盤逆鱗踏喰盾叩食凍退木吐線魅押潰曲翼教皇太陽界案挑援赤往\
    殴意東北参知聞来仕別集信用思毎悪枯考然張好伍早各独配腐話帰永救感\
    故売浮市加流約宇礼束母男年待宙立残俺少精士私険関倒休我許郷助要問\
    係旧固荒稼良議導夢追説声任柱満未顔旅",
    "\
    友伝夜探対調民読占頼若学識業歳争苦織困答準恐認客務居他再幸役縮情\
    豊夫近窟責建求迎貸期工算湿難保帯届凝笑向可遊襲申次国素題普密望官\
    泣創術演輝買途浴老幼利門格原管牧炭彼房驚禁注整衆語証深層査渡号科\
    欲店括坑酬緊研権書暇兄派造広川賛駅絡在党岸服捜姉敷胸刑谷痛岩至勢\
    畑姿統略抹展示修酸製歓接障災室索扉傷録優基讐勇司境璧医怖狙協犯資\
    設雇根億脱富躍純写病依到練順園総念維検朽圧補公働因朝浪祝恋郎勉春\
    功耳恵緑美辺昇悩泊低酒影競二矢瞬希志",
    "\
    孫継団給抗違提断島栄油就僕存企比浸非応細承編排努締談趣埋営文夏個\
    益損額区寒簡遣例肉博幻量昔臓負討悔膨飲妄越憎増枚皆愚療庫涙照冗壇\
    坂訳抱薄義騒奴丈捕被概招劣較析繁殖耐論貴称千歴史募容噂壱胞鳴表雑\
    職妹氏踊停罪甘健焼払侵頃愛便田舎孤晩清際領評課勤謝才偉誤価欠寄忙\
    従五送周頑労植施販台度嫌諸習緒誘仮借輩席戒弟珍酔試騎霜鉱裕票券専\
    祖惰偶怠罰熟牲燃犠快劇拠厄抵適程繰腹橋白処匹杯暑坊週秀看軽棊和平\
    王姫庭観航横帳丘亭財律布規謀積刻陥類",
];

const FIRST_KANJI_BYTE: u8 = 0xFA;

pub(super) fn letter(unit: &[u8]) -> Option<char> {
    let (table, index) = match *unit {
        [index] => (SINGLE, index),
        [first @ FIRST_KANJI_BYTE..=0xFE, index] => {
            (KANJI[usize::from(first - FIRST_KANJI_BYTE)], index)
        }
        _ => return None,
    };
    // Only the first of two codes with one glyph can stand for it, or a text would not come back.
    table.chars().nth(index.into()).filter(|&letter| code(letter).as_deref() == Some(unit))
}

pub(super) fn code(letter: char) -> Option<Vec<u8>> {
    let index = |table: &str| Some(table[..table.find(letter)?].chars().count() as u8);
    let kanji = || {
        (FIRST_KANJI_BYTE..=0xFE)
            .zip(KANJI)
            .find_map(|(first, table)| Some(vec![first, index(table)?]))
    };
    index(SINGLE).map(|index| vec![index]).or_else(kanji)
}
