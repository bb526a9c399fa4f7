# Model-written. suite.py explains the format.
zh:
  negation: |
    文件能打开 | 文件打不开 | 文件可以打开
    我没有管理员权限 | 我有管理员权限 | 我没管理员的权限
    登录不上去 | 登录上去了 | 无法登录
    已同步的照片在哪 | 未同步的照片在哪 | 同步好的照片在哪里
    我不想接收推送 | 我想接收推送 | 我不希望收到推送
    为什么会自动保存 | 为什么不会自动保存 | 怎么自动保存了
  opposite: |
    怎么开启夜间模式 | 怎么关闭夜间模式 | 夜间模式如何打开
    如何导入通讯录 | 如何导出通讯录 | 通讯录怎么导入
    上传速度很慢 | 下载速度很慢 | 上传太慢了
    怎么安装插件 | 怎么卸载插件 | 插件怎么装
    怎么把字体调大 | 怎么把字体调小 | 如何放大字体
    怎么给文档加锁 | 怎么给文档解锁 | 如何锁定文档
    如何把好友拉黑 | 如何把好友置顶 | 怎么屏蔽好友
    应用怎么上架 | 应用怎么下架 | 怎样让应用上架
    怎么隐藏工具栏 | 怎么显示工具栏 | 工具栏能不能藏起来
  number: |
    报错404怎么办 | 报错502怎么办 | 出现404错误怎么解决
    5个人的团队多少钱 | 50个人的团队多少钱 | 五人团队什么价格
    支持安卓12吗 | 支持安卓8吗 | 安卓12能用吗
    能恢复三十天前的文件吗 | 能恢复九十天前的文件吗 | 30天之前的文件可以找回吗
    一次导入一万条数据 | 一次导入一百条数据 | 一次导入10000条数据
    怎么删除第二页 | 怎么删除第六页 | 第2页如何删掉
  direction: |
    PDF怎么转Word | Word怎么转PDF | 怎么把PDF转成Word
    把手机照片传到电脑 | 把电脑照片传到手机 | 将手机里的照片传到电脑上
    中文翻译成英文 | 英文翻译成中文 | 把汉语翻译为英语
    管理员能移除成员吗 | 成员能移除管理员吗 | 成员能被管理员移除吗
    从旧账号迁移到新账号 | 从新账号迁移到旧账号 | 把旧账号迁移至新账号
    月付改年付 | 年付改月付 | 月付换成年付
  replaced: |
    怎么修改头像 | 怎么修改签名 | 头像如何更换
    怎么插入表格 | 怎么插入公式 | 如何添加表格
    有没有Mac版 | 有没有网页版 | 有Mac版本吗
    如何清理缓存 | 如何清理回收站 | 缓存怎么清除
    标准版和专业版有什么区别 | 标准版和教育版有什么区别 | 专业版跟标准版的差别是啥
    会议怎么录制 | 会议怎么预约 | 怎么给会议录像
    怎么设置水印 | 怎么设置页码 | 水印在哪设置
    软件总是闪退 | 软件总是弹窗 | 程序老是崩溃
    验证码收不到 | 邀请码收不到 | 没有收到验证码
  added: |
    怎么删除群 | 怎么删除群公告 | 我想把群删掉该怎么弄
    怎么改密码 | 怎么改支付密码 | 麻烦问下密码怎么修改
    如何分享文档 | 如何禁止分享文档 | 文档要怎样共享
    怎么导出记录 | 怎么批量导出记录 | 记录可以怎么导出来
  entries: |
    忘记密码怎么办 | 密码记不得了 | 怎么找回登录密码
    怎么开启两步验证 | 想给账号加个二次验证 | 两步验证在哪打开
    如何导出数据 | 能把我的数据下载下来吗 | 数据怎么导出来
    怎么邀请成员 | 想把同事加进团队 | 如何拉人进来
    专业版多少钱 | 专业版怎么收费
    怎么取消订阅 | 不想再续费了
    删除的文件怎么恢复 | 误删了文档还能找回吗
    支持Windows吗 | Windows电脑能装吗
    怎么把PDF转成Word | PDF能变成Word文档吗
    如何修改邮箱 | 想换一个邮件地址
    存储空间有多大 | 最多能存多少东西
    可以离线使用吗 | 没网的时候能用吗
    怎么联系人工客服 | 我要找真人
    软件闪退怎么办 | 一打开就崩溃
    如何设置管理员 | 怎么给别人管理权限
    数据安全吗 | 我的资料会不会泄露
    怎么切换成英文界面 | 界面语言能改成英语吗
    有学生优惠吗 | 在校生买能便宜点吗
    怎么升级到最新版本 | 如何更新软件
    如何共享文件夹 | 想把一个目录分享给别人
  near: 怎么关闭两步验证 | 如何导入数据 | 怎么移除成员 | 企业版多少钱 | 支持Linux吗 | 怎么把Word转成PDF | 如何修改昵称 | 软件卡顿怎么办 | 如何设置快捷键 | 怎么切换成日文界面 | 有教师优惠吗 | 如何加密文件夹 | 忘记用户名怎么办 | 怎么恢复订阅 | 删除的评论怎么恢复
en:
  negation: |
    the file opens | the file won't open | the file does open
    I don't have admin rights | I have admin rights | I have no admin rights
    I am unable to log in | I am able to log in | I can't sign in
    where are my saved drafts | where are my unsaved drafts | where can I find the drafts I saved
    sync is working | sync is not working | syncing works
    export it with comments | export it without comments | export it including comments
  opposite: |
    how do I enable dark mode | how do I disable dark mode | how to turn on dark mode
    how do I import contacts | how do I export contacts | how can contacts be imported
    uploads are slow | downloads are slow | uploading takes ages
    how to install the plugin | how to uninstall the plugin | how do I set up the plugin
    make the font bigger | make the font smaller | increase the font size
    how do I archive a chat | how do I unarchive a chat | how can I archive a conversation
    turn notifications on | turn notifications off | switch on notifications
    how do I promote a moderator | how do I demote a moderator | how can a moderator be promoted
    make my profile public | make my profile private | set my profile to public
  number: |
    I get error 404 | I get error 500 | I'm seeing a 404 error
    price for 5 users | price for 50 users | cost for five users
    does it run on Android 12 | does it run on Android 9 | will it work on Android 12
    restore a backup from thirty days ago | restore a backup from ninety days ago | recover a backup from 30 days ago
    can I import 10k rows | can I import 100k rows | can I import 10,000 rows
    what is new in version 2.5 | what is new in version 5.2 | what's new in version 2.5
  direction: |
    convert PDF to Word | convert Word to PDF | turn a PDF into Word
    copy photos from my phone to my laptop | copy photos from my laptop to my phone | copy photos to my laptop from my phone
    translate French into German | translate German into French | translate from French to German
    can an admin remove an owner | can an owner remove an admin | can an owner be removed by an admin
    migrate from Trello to Jira | migrate from Jira to Trello | move to Jira from Trello
    replace commas with tabs | replace tabs with commas | swap commas for tabs
  replaced: |
    how do I change my avatar | how do I change my timezone | how can I update my profile picture
    how to insert a table | how to insert a footnote | how do I add a table
    does it integrate with Slack | does it integrate with Zoom | is there a Slack integration
    how do I clear the cache | how do I clear the trash | how to empty the cache
    difference between Basic and Pro | difference between Basic and Team | how do Pro and Basic differ
    how do I record a meeting | how do I schedule a meeting | how can I make a recording of a meeting
    the app keeps crashing | the app keeps beeping | the application crashes all the time
    the password reset link expired | the password reset link bounced | the link to reset my password has expired
    where is my API key | where is my licence key | where do I find my API key
  added: |
    how do I delete a group | how do I delete a group message | I want to remove a group, how do I do it
    how do I share a document | how do I stop sharing a document | what's the way to share a document
    change my address | change my billing address | please update my address
    how do I export reports | how do I export reports automatically | how would I go about exporting reports
  entries: |
    How do I reset my password? | I forgot my password | can't remember my login password
    How do I enable two-factor authentication? | set up 2FA | turn on two-step verification
    How do I export my data? | can I download everything in my account | get a copy of my data
    How do I invite a team member? | add a colleague to my workspace | how can my coworker join
    How much does the Pro plan cost? | what's the price of Pro
    How do I cancel my subscription? | I want to stop paying for this
    How do I restore a deleted file? | I removed a document by mistake, can I get it back
    Is there a Windows app? | can I install it on Windows
    How do I convert PDF to Word? | turn a PDF into a Word document
    How do I change my email address? | I want to use a different email
    How much storage do I get? | what's my space limit
    Can I work offline? | does it function without internet
    How do I contact support? | I need to talk to a person
    Why does the app crash on startup? | it closes as soon as I open it
    How do I make someone an admin? | give a user administrator rights
    Is my data encrypted? | do you use encryption to protect my files
    How do I change the language? | I want the interface in Spanish
    Is there a student discount? | is it cheaper if I'm at university
    How do I update to the latest version? | get the newest release
    How do I share a folder? | let someone else access my folder
  near: How do I disable two-factor authentication? | How do I import my data? | How do I remove a team member? | How much does the Enterprise plan cost? | Is there a Linux app? | How do I convert Word to PDF? | How do I change my username? | Is there a nonprofit discount? | How do I rename a folder? | How do I pause my subscription? | How do I reset my dashboard? | How do I change the theme? | How do I unshare a folder? | Is my data sold? | How do I restore a deleted account?
