import re

import pytest

from espnet_bisinger.lyrics.polyphones import pinyin_of

# Model-written and model-labelled lines in the manner of songs. The rules were fitted to them.
LINES = """
音乐[yue]让我快乐[le] 轻轻地[de]唱着[zhe]歌 静静地[de]看着[zhe]你 你温柔地[de]说[shuo]
风吹过大地[di] 在这地[di]上种[zhong]下花 雪落了[le]一地[di] 天长[chang]地[di]久的[de]梦
我勇敢地[de]飞翔 不停地[de]奔跑 默默地[de]等待 拼命地[de]追 孤单地[de]走 回到最初的[de]地[di]方
满地[di]的[de]落[luo]叶 留在原地[di]等你 茫茫地[di]球[qiu] 你笑得[de]那么甜 爱得[de]太深
我得[dei]走了[le] 得[de]不到的[de]爱 你还[hai]记得[de]吗 舍不得[de]你 总得[dei]有人先走
忘不了[liao]你的[de]眼 我受不了[liao] 天亮了[le] 你不了[liao]解我 花开了[le]又落[luo]了[le]
为[wei]了[le]你我走不了[liao] 给不了[liao]你未来 未了[liao]的[de]情 夜里睡不着[zhao]
他睡着[zhao]了[le] 找不着[zhao]方向 想着[zhe]你的[de]脸 爱着[zhe]你 我为你着[zhao]迷
执着[zhuo]的[de]心 牵着[zhe]手 路还[hai]很长[chang] 夜那么长[chang] 我们慢慢长[zhang]大
你的[de]长[chang]发[fa] 思念长[zhang]出翅膀 长[chang]长[chang]的[de]街 长[chang]夜漫漫
心里长[zhang]满了[le]草 时间有多长[chang] 路长[chang]情更长[chang] 把心还[huan]给我 我还[hai]在等
还[huan]不清的[de]债 还[hai]没说[shuo]再见 爱还[hai]在 我还[hai]爱你 一切都[dou]会[hui]好
每天都[dou]想你 都[du]市的[de]夜 什么都[dou]不说 梦都[dou]碎了 乐[yue]声飘扬 苦与乐[le]
一路前行[xing] 写下两行[hang]泪 一行[hang]白鹭 与你同行[xing] 独自远行[xing]
这样行[xing]不行[xing] 我们重[chong]逢 心事太重[zhong] 重[chong]来一次 越过万重[chong]山
重[chong]回故乡 行[xing]李很重[zhong] 一觉[jiao]醒来 不知不觉[jue] 睡个好觉[jiao] 才发觉[jue]
弹[tan]着[zhe]吉他 为你弹[tan]一首歌 轻轻弹[tan]唱 泪不轻弹[tan] 像一颗子弹[dan] 藏[cang]在心里
把爱藏[cang]起来 我要去西藏[zang] 数[shu]着星星 朝[chao]着[zhe]太阳 朝[zhao]朝[zhao]暮暮
朝[chao]你走来 目的[di]地[di] 我深深地[de]爱着[zhe]这片土地[di] 泪水悄悄地[de]滑落[luo]
站在世界的另一端遥远地[de]望 脚踏实地[di]往前走 你走得[de]太匆忙 我们得[dei]好好活着[zhe]
终于得[de]到自由 故事还[hai]没结束 借来的时光总要还[huan] 青春一去不复还[huan] 影子被拉长[chang]
孩子已长[zhang]成少年 等待那么漫长[chang] 窗前长[zhang]着[zhe]青苔
心跳得[de]好快 再也回不了[liao]头 一了[liao]百了[liao] 算了[le]吧 灯灭了[le] 不用着[zhao]急
望着[zhe]远方 大家都[dou]在唱 繁华的首都[du] 听那快乐[le]的乐[yue]章 知足常乐[le]
字里行[hang]间都[dou]是你 风雨中前行[xing] 最后一行[hang]诗
沉重[zhong]的脚步 让故事重[chong]写 云重[chong]重[chong] 午夜梦回才觉[jue]得[de]冷
好好睡一觉[jiao] 谁在弹[tan]琴 弹[tan]起我的旧吉他 藏[cang]不住的秘密 无处可藏[cang]
数[shu]不尽的星光 无数[shu]个夜 朝[chao]南的窗 心都[dou]空了[le] 差[cha]点忘了[le]
""".split()


@pytest.mark.parametrize("line", LINES)
def test_song_line(line):
    characters, labels = zip(*re.findall(r"(.)(?:\[(\w+)\])?", line), strict=True)
    readings = pinyin_of("".join(characters))
    assert (
        tuple(label and read[:-1] for label, read in zip(labels, readings, strict=True)) == labels
    )


def test_a_character_that_the_network_never_saw_keeps_its_own_reading():
    assert pinyin_of("甭洇") == ["beng2", "yin1"]
