# Model-written. suite.py explains the format.
zh:
  entries: |
    扫地机怎么连接WiFi -> 长按电源键3秒，再按App的提示配网。 | 机器人怎么联网 | 扫地机如何配网
    充不进电怎么办 -> 擦净充电触点，并确认底座已通电。 | 放上去不充电 | 电一直充不上
    滤网多久换一次 -> 建议每三个月更换。 | 过滤网能用多长时间 | 几个月要换滤网
    怎么清理尘盒 -> 打开上盖取出尘盒，倒掉垃圾后用水冲洗。 | 里面的垃圾怎么倒 | 尘盒咋洗
    可以在地毯上用吗 -> 短毛地毯可以，请先取下拖布。 | 家里铺了地毯能扫吗 | 地毯能不能吸
    怎么设置定时清扫 -> 在App的“预约”里选择时间。 | 想让它每天早上自己扫 | 定时功能在哪设
    噪音太大怎么办 -> 切换到安静模式，并检查滚刷有无异物。 | 声音好吵 | 工作的时候特别响
    怎么恢复出厂设置 -> 用针按住复位孔5秒。 | 如何重置机器 | 想把它初始化
    整机保修几年 -> 两年，凭购买凭证免费维修。 | 质保多长时间 | 保修期是多久
    在哪里买配件 -> 官方商城有边刷、滚刷和拖布。 | 边刷哪儿有卖 | 我想买点耗材
    红灯闪烁是什么意思 -> 表示轮子被卡住了。 | 为啥一直闪红灯 | 指示灯红色一闪一闪的
    充满电能用多久 -> 约150分钟。 | 续航怎么样 | 一次电可以扫多长时间
    水箱可以加消毒液吗 -> 不可以，只能加清水。 | 能往水箱里倒84吗 | 消毒水可以放进去不
    怎么升级固件 -> 在App的设备设置里点检查更新。 | 系统如何更新
    会从楼梯掉下去吗 -> 不会，机器有防跌落传感器。 | 走到台阶边会不会摔 | 有防跌落功能吗
    怎么添加禁区 -> 在地图上画出虚拟墙或禁区。 | 不想让它进卫生间 | 禁区怎么画
    支持语音控制吗 -> 支持小爱同学和天猫精灵。 | 能用小爱同学控制吗 | 可以说话指挥它吗
    怎么把设备分享给家人 -> 在App点共享，输入对方账号。 | 我老公的手机也想控制 | 如何共享设备
    拖布不出水怎么办 -> 检查水箱是否装好，并调高水量。 | 拖地的时候布是干的 | 不出水了
    怎么保存地图 -> 完成一次全屋清扫后自动保存。 | 地图要如何存下来
  near: 扫地机如何连接蓝牙 | 开不了机怎么办 | 电池多久换一次 | 水箱要怎么清理 | 能在草坪上用吗 | 定时清扫怎么取消 | 吸力太小怎么办 | 电池保修几年 | 在哪里退配件 | 蓝灯一直闪是什么意思 | 充满电要多久 | 水箱能加热水吗 | 固件怎么降级 | 我想删除禁区 | 支持手势控制吗 | 怎么取消分享给家人 | 拖布漏水怎么办 | 地图怎么删除 | 滤网多少钱 | 尘盒有多大 | 扫地机有几种颜色 | 怎么拆滚刷
  off_topic: 现在几点了 | 背一首古诗 | 你会说英语吗 | 螃蟹蒸多久 | 怎么办居住证 | 牙疼怎么办 | 好吧 | 基金跌了要卖吗 | 地铁末班车几点 | 恐龙为什么灭绝 | 怎么设置PPT动画 | 狗可以吃葡萄吗
en:
  entries: |
    How do I connect the vacuum to wifi? -> Hold the power button for three seconds, then follow the app. | can't figure out how to get the robot online | wifi setup steps
    Why won't it charge? -> Wipe the contacts, and check that the dock is plugged in. | the battery stays empty on the dock | it's not charging
    How often should I replace the filter? -> Every three months. | how long does a filter last | when is a new filter due
    How do I empty the dustbin? -> Lift the lid, pull out the bin and tip it into the trash. | how to get the dirt out of it | the bin is full, what do I do
    Does it work on carpet? -> Yes, on low pile. Remove the mop first. | can it clean rugs | is it any good on carpets
    How do I schedule a cleaning? -> Choose days and times under Timer in the app. | I want it to run every morning by itself | set a cleaning timer
    Why is it so loud? -> Switch to Quiet mode, and check the brush for debris. | it makes a terrible noise | the thing is really noisy
    How do I do a factory reset? -> Hold the reset pin for five seconds. | wipe all the settings | restore it to defaults
    How long is the warranty? -> Two years from purchase. | how many years is it guaranteed | warranty length
    Where can I buy spare parts? -> Our online store has brushes, filters and mop pads. | I need a new side brush | do you sell accessories
    What does a flashing red light mean? -> A wheel is stuck. | it keeps blinking red | why is the LED flashing red
    How long does the battery last? -> About 150 minutes. | what's the runtime | how many minutes does it go on one charge
    Can I put bleach in the water tank? -> No, use only clean water. | is it ok to mop with bleach | can I add bleach
    How do I update the firmware? -> Tap Check for Updates under Device Settings. | install the latest software
    Will it fall down the stairs? -> No, it has cliff sensors. | is it safe near steps | can it detect a drop
    How do I add a no-go zone? -> Draw a box or a virtual wall on the map. | I want to keep it out of the bathroom | set up a restricted area
    Does it support voice control? -> Yes, with Alexa and Google Assistant. | can I use it with Alexa | can I give it spoken commands
    How do I share the device with my family? -> Tap Share, and enter their account. | my husband wants to control it from his phone too | give another user access
    Why is the mop dry? -> Reseat the tank, and raise the water level. | no water comes out when mopping | the pad isn't getting wet
    How do I save a map? -> It is saved after one full run. | make it remember the floor plan
  near: can the vacuum connect to bluetooth | Why won't it move? | how often does the battery need replacing | how can I empty the water tank | will it work on grass | I want to cancel a scheduled cleaning | Why is it so slow? | How long is the cable? | Where can I return spare parts? | it's flashing a blue light, what does that mean | How long does the battery take to charge? | is vinegar ok in the water tank | how to roll back the firmware | Will it climb up the stairs? | I need to delete a no-go zone | Does it support gesture control? | stop sharing the device with my family | Why is the mop smelly? | how can I erase a map | how much is a filter | how big is the dustbin | what colours does the vacuum come in
  off_topic: what time is it | recite a sonnet | do you speak French | how long do I boil an egg | how do I get a parking permit | my tooth hurts | fair enough | should I sell my shares | when is the last bus | why did the dinosaurs die | how do I add a slide in PowerPoint | can dogs eat grapes
